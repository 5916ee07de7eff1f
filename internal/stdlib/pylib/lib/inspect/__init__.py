"""Looks into live objects."""

import sys

import _lazy
import _types as types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CO_OPTIMIZED, CO_NEWLOCALS, CO_VARARGS, CO_VARKEYWORDS, CO_NESTED, CO_GENERATOR = 1, 2, 4, 8, 0x10, 0x20
CO_NOFREE, CO_COROUTINE, CO_ITERABLE_COROUTINE, CO_ASYNC_GENERATOR = 0x40, 0x80, 0x100, 0x200
CO_HAS_DOCSTRING, CO_METHOD = 0x4000000, 0x8000000
TPFLAGS_IS_ABSTRACT = 1 << 20

GEN_CREATED, GEN_RUNNING, GEN_SUSPENDED, GEN_CLOSED = "GEN_CREATED", "GEN_RUNNING", "GEN_SUSPENDED", "GEN_CLOSED"
CORO_CREATED, CORO_RUNNING = "CORO_CREATED", "CORO_RUNNING"
CORO_SUSPENDED, CORO_CLOSED = "CORO_SUSPENDED", "CORO_CLOSED"
AGEN_CREATED, AGEN_RUNNING = "AGEN_CREATED", "AGEN_RUNNING"
AGEN_SUSPENDED, AGEN_CLOSED = "AGEN_SUSPENDED", "AGEN_CLOSED"

_COROUTINE_MARK = object()


def _instance_test(name: str, cls: type) -> Callable[[object], bool]:
    def test(object: object) -> bool:
        return isinstance(object, cls)

    test.__name__ = test.__qualname__ = name
    return test


isasyncgen = _instance_test("isasyncgen", types.AsyncGeneratorType)
isbuiltin = _instance_test("isbuiltin", types.BuiltinFunctionType)
isclass = _instance_test("isclass", type)
iscode = _instance_test("iscode", types.CodeType)
iscoroutine = _instance_test("iscoroutine", types.CoroutineType)
isframe = _instance_test("isframe", types.FrameType)
isfunction = _instance_test("isfunction", types.FunctionType)
isgenerator = _instance_test("isgenerator", types.GeneratorType)
isgetsetdescriptor = _instance_test("isgetsetdescriptor", types.GetSetDescriptorType)
ismemberdescriptor = _instance_test("ismemberdescriptor", types.MemberDescriptorType)
ismethod = _instance_test("ismethod", types.MethodType)
ismodule = _instance_test("ismodule", types.ModuleType)
istraceback = _instance_test("istraceback", types.TracebackType)


def ismethodwrapper(object: Any) -> bool:
    # One type serves every bound native method; CPython's wrappers are the special ones.
    return isinstance(object, types.MethodWrapperType) and object.__name__.startswith("__")


def ispackage(object: object) -> bool:
    return ismodule(object) and hasattr(object, "__path__")


def isdatadescriptor(object: object) -> bool:
    return not isclass(object) and (hasattr(type(object), "__set__") or hasattr(type(object), "__delete__"))


def ismethoddescriptor(object: object) -> bool:
    if isclass(object) or ismethod(object) or isfunction(object):
        return False
    return hasattr(type(object), "__get__") and not isdatadescriptor(object)


def isroutine(object: object) -> bool:
    return any(test(object) for test in (isfunction, ismethod, isbuiltin, ismethoddescriptor, ismethodwrapper))


def isabstract(object: object) -> bool:
    from abc import ABCMeta

    if not isinstance(object, ABCMeta) or "__abstractmethods__" in vars(object):
        return isclass(object) and bool(getattr(object, "__abstractmethods__", None))
    # The class is still being made, as in __init_subclass__.
    return any(getattr(getattr(object, name, None), "__isabstractmethod__", False) for name in dir(object))


def isawaitable(object: Any) -> bool:
    if isgenerator(object):
        return bool(object.gi_code.co_flags & CO_ITERABLE_COROUTINE)
    return getattr(type(object), "__await__", None) is not None


def _is_partial(obj: object) -> bool:
    from _functools import partial

    return isinstance(obj, partial)


def _underlying(obj: Any) -> Any:
    """Return the function inside any methods and partials."""
    while True:
        if ismethod(obj):
            obj = obj.__func__
        elif isfunction(obj) and hasattr(obj, "__partialmethod__"):
            obj = obj.__partialmethod__.func
        elif not isfunction(obj) and _is_partial(obj):
            obj = obj.func
        else:
            return obj


def _has_flag(obj: object, flag: int) -> bool:
    function = _underlying(obj)
    code: Any = getattr(function, "__code__", None)
    return not isclass(function) and iscode(code) and bool(code.co_flags & flag)


def isgeneratorfunction(obj: object) -> bool:
    return _has_flag(obj, CO_GENERATOR)


def isasyncgenfunction(obj: object) -> bool:
    return _has_flag(obj, CO_ASYNC_GENERATOR)


def iscoroutinefunction(obj: object) -> bool:
    function = _underlying(obj)
    if type(function) is type(len):
        from _loop import is_async_builtin

        return bool(is_async_builtin(function))
    return _has_flag(obj, CO_COROUTINE) or getattr(function, "_is_coroutine_mark", None) is _COROUTINE_MARK


def markcoroutinefunction(func: Any) -> Any:
    """Make iscoroutinefunction accept a plain function that returns an awaitable."""
    getattr(func, "__func__", func)._is_coroutine_mark = _COROUTINE_MARK
    return func


def _state(resumable: object, prefix: str) -> str:
    if getattr(resumable, prefix + "_running"):
        return "RUNNING"
    if getattr(resumable, prefix + "_suspended"):
        return "SUSPENDED"
    return "CLOSED" if getattr(resumable, prefix + "_frame") is None else "CREATED"


def getgeneratorstate(generator: object) -> str:
    return "GEN_" + _state(generator, "gi")


def getcoroutinestate(coroutine: object) -> str:
    return "CORO_" + _state(coroutine, "cr")


def getasyncgenstate(agen: object) -> str:
    return "AGEN_" + _state(agen, "ag")


def unwrap(func: Any, *, stop: Callable[[Any], object] | None = None) -> Any:
    """Follow __wrapped__ to its end, or to the first object that stop accepts."""
    inner = func
    for _ in range(sys.getrecursionlimit()):
        if isclass(inner) or not hasattr(inner, "__wrapped__") or stop is not None and stop(inner):
            return inner
        inner = inner.__wrapped__
    raise ValueError(f"wrapper loop when unwrapping {func!r}")


def currentframe() -> Any:
    return sys._getframe(1)


def getmro(cls: type) -> tuple[type, ...]:
    return cls.__mro__


__getattr__, __dir__ = _lazy.parts(globals(), {
    "annotationlib": "get_annotations",
    "inspect._callables": "FullArgSpec getcallargs getfullargspec signature _signature_from_callable",
    "inspect._classes": "Attribute BufferFlags classify_class_attrs getclasstree walktree",
    "inspect._frames": """ArgInfo Arguments FrameInfo Traceback formatargvalues getargs getargvalues getasyncgenlocals
        getcoroutinelocals getframeinfo getgeneratorlocals getinnerframes getlineno getouterframes stack trace""",
    "inspect._members": "ClosureVars cleandoc getattr_static getclosurevars getdoc getmembers getmembers_static",
    "inspect._signature": """BoundArguments Parameter Signature formatannotation formatannotationrelativeto _empty
        _ParameterKind _POSITIONAL_ONLY _POSITIONAL_OR_KEYWORD _VAR_POSITIONAL _KEYWORD_ONLY _VAR_KEYWORD""",
    "inspect._source": """BlockFinder EndOfBlock findsource getabsfile getblock getcomments getfile getmodule
        getmodulename getsource getsourcefile getsourcelines indentsize""",
})
__all__ = [name for name in __dir__() if name[0] != "_" and name not in ("TYPE_CHECKING", "sys", "types")]
