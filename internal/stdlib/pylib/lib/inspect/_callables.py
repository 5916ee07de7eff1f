"""Works out the signature of each kind of callable."""

import sys
from _functools import Placeholder, partial
from _types import MethodType
from annotationlib import Format, get_annotations
from collections import namedtuple

from . import CO_VARARGS, CO_VARKEYWORDS, isclass, iscode, ismethod, unwrap
from ._signature import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
    Parameter,
    Signature,
    _empty,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

_HEAP_TYPE = 1 << 9
_NATIVE = type(len), type(list.pop)

FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")


def _of_function(function: Any, hints: dict[str, Any]) -> Signature:
    code = function.__code__
    count = code.co_argcount
    is_real = type(code) is type(_of_function.__code__)
    names = iter(getattr(code, "_parameters" if is_real else "co_varnames"))
    positional = [next(names) for _ in range(count)]
    keyword = [next(names) for _ in range(code.co_kwonlyargcount)]
    defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()))) | (function.__kwdefaults__ or {})
    kinds = [(name, POSITIONAL_ONLY) for name in positional[:code.co_posonlyargcount]]
    kinds += [(name, POSITIONAL_OR_KEYWORD) for name in positional[code.co_posonlyargcount:]]
    if code.co_flags & CO_VARARGS:
        kinds.append((next(names), VAR_POSITIONAL))
    kinds += [(name, KEYWORD_ONLY) for name in keyword]
    if code.co_flags & CO_VARKEYWORDS:
        kinds.append((next(names), VAR_KEYWORD))
    params = [Parameter(n, kind, default=defaults.get(n, _empty), annotation=hints.get(n, _empty)) for n, kind in kinds]
    return Signature(params, return_annotation=hints.get("return", _empty), __validate_parameters__=False)


def _without_receiver(sig: Signature) -> Signature:
    params = list(sig.parameters.values())
    if not params or params[0].kind > VAR_POSITIONAL:
        raise ValueError("invalid method signature")
    return sig if params[0].kind is VAR_POSITIONAL else sig.replace(parameters=params[1:])


def _of_builtin(obj: Any) -> Signature:
    """Read a built-in's text signature by defining a function with it. A leading $name is the receiver."""
    text = getattr(obj, "__text_signature__", None)
    scope: dict[str, Any] = {"sys": sys}
    try:
        exec(f"from __future__ import annotations\ndef stub{(text or '').replace('$', '', 1)}: pass", scope)
    except (SyntaxError, NameError):
        raise ValueError(f"no signature found for builtin {'type ' if isclass(obj) else ''}{obj!r}") from None
    sig = _of_function(scope["stub"], scope["stub"].__annotations__)
    return _without_receiver(sig) if str(text).startswith("($") and hasattr(obj, "__self__") else sig


def _with_supplied(sig: Signature, args: tuple[Any, ...], keywords: dict[str, Any], source: object) -> Signature:
    """Return what is left of a signature once a partial has supplied some arguments."""
    try:
        supplied = sig.bind_partial(*args, **keywords).arguments
    except TypeError as error:
        raise ValueError(f"partial object {source!r} has incorrect arguments") from error
    params: list[Parameter] = []
    keyword_only = False  # once one parameter is given by keyword, those after it cannot be given by position
    for name, param in sig.parameters.items():
        if param.kind <= POSITIONAL_OR_KEYWORD and name in supplied and (name not in keywords or not param.kind):
            if supplied[name] is Placeholder:
                params.append(param.replace(kind=POSITIONAL_ONLY, default=_empty))
            continue
        if name in keywords and param.kind in (POSITIONAL_OR_KEYWORD, KEYWORD_ONLY):
            keyword_only = keyword_only or param.kind is POSITIONAL_OR_KEYWORD
            param = param.replace(default=keywords[name])
        if keyword_only and param.kind is POSITIONAL_OR_KEYWORD:
            param = param.replace(kind=KEYWORD_ONLY)
        if not (keyword_only and param.kind is VAR_POSITIONAL):
            params.append(param)
    return sig.replace(parameters=params)


def _of_partialmethod(sig: Signature, method: Any) -> Signature:
    rest = _with_supplied(sig, (None, *method.args), method.keywords, method)
    receiver = next(iter(sig.parameters.values()))
    if receiver.kind is VAR_POSITIONAL:
        return rest
    if any(arg is Placeholder for arg in method.args):
        receiver = receiver.replace(kind=POSITIONAL_ONLY)
    return rest.replace(parameters=(receiver, *rest.parameters.values()))


def _bound(method: Any, cls: type) -> Any:
    """Bind a method to a stand-in for its instance."""
    return method.__get__(cls, type(cls)) if hasattr(type(method), "__get__") else method


def _constructor(cls: type) -> Any:
    """Return what takes the arguments of a call to cls, bound, or None if that is not written in Python."""
    metaclass: type = type(cls)
    for bases, names in (metaclass.__mro__, ["__call__"]), (cls.__mro__, ["__new__", "__init__"]):
        for base in bases:
            for name in names if base.__flags__ & _HEAP_TYPE else ():
                if name in vars(base) and not isinstance(method := vars(base)[name], _NATIVE):
                    return MethodType(cls.__new__, cls) if name == "__new__" else _bound(method, cls)
    return None


def _is_function_like(obj: Any) -> bool:
    """Accept functions, and what imitates them, as compiled ones do."""
    if isclass(obj) or not iscode(getattr(obj, "__code__", None)):
        return False
    return isinstance(getattr(obj, "__defaults__", ...), (tuple, type(None))) and hasattr(obj, "__kwdefaults__")


def signature(
    obj: Any, *, follow_wrapped: bool = True, globals: dict[str, Any] | None = None, locals: Any = None,
    eval_str: bool = False, annotation_format: Format = Format.VALUE,
) -> Signature:
    """Return the Signature of a callable."""

    def find(obj: Any) -> Signature:
        if not callable(obj):
            raise TypeError(f"{obj!r} is not a callable object")
        if follow_wrapped:
            obj = unwrap(obj, stop=lambda wrapper: hasattr(wrapper, "__signature__") or ismethod(wrapper))
        if ismethod(obj):
            return _without_receiver(find(obj.__func__))
        if (declared := getattr(obj, "__signature__", None)) is not None:
            if not isinstance(declared, Signature):
                raise TypeError(f"unexpected object {declared!r} in __signature__ attribute")
            return declared
        if isinstance(obj, partial):
            return _with_supplied(find(obj.func), obj.args, obj.keywords, obj)
        if not isclass(obj) and isinstance(getattr(obj, "__text_signature__", None), str):
            return _of_builtin(obj)
        if _is_function_like(obj):
            method: Any = getattr(obj, "__partialmethod__", None)
            if hasattr(method, "func"):
                return _of_partialmethod(find(method.func), method)
            hints = get_annotations(obj, globals=globals, locals=locals, eval_str=eval_str, format=annotation_format)
            return _of_function(obj, hints)
        if isclass(obj):
            if (method := _constructor(obj)) is not None:
                return find(method)
            builtin = next(base for base in obj.__mro__ if not base.__flags__ & _HEAP_TYPE)
            return Signature() if builtin is object else _of_builtin(builtin)
        return find(obj.__call__) if type(obj).__flags__ & _HEAP_TYPE else _of_builtin(obj)

    return find(obj)


def _signature_from_callable(
    obj: Any, *, follow_wrapper_chains: bool = True, skip_bound_arg: bool = True, sigcls: Any = Signature,
    **options: Any,
) -> Any:
    """CPython's helper, by which packages choose whether a method's receiver is shown."""
    obj = obj.__func__ if ismethod(obj) and not skip_bound_arg else obj
    return sigcls.from_callable(obj, follow_wrapped=follow_wrapper_chains, **options)


def getfullargspec(func: Any) -> FullArgSpec:
    """Return the names, defaults and annotations of a callable's parameters, a method's receiver included."""
    try:
        sig = signature(func.__func__ if ismethod(func) else func, follow_wrapped=False)
    except ValueError as error:
        raise TypeError("unsupported callable") from error
    params = list(sig.parameters.values())
    positional = [p for p in params if p.kind <= POSITIONAL_OR_KEYWORD]
    keyword = [p for p in params if p.kind is KEYWORD_ONLY]
    hints = {"return": sig.return_annotation} | {p.name: p.annotation for p in params}
    return FullArgSpec(
        [p.name for p in positional],
        next((p.name for p in params if p.kind is VAR_POSITIONAL), None),
        next((p.name for p in params if p.kind is VAR_KEYWORD), None),
        tuple([p.default for p in positional if p.default is not _empty]) or None,
        [p.name for p in keyword],
        {p.name: p.default for p in keyword if p.default is not _empty} or None,
        {name: hint for name, hint in hints.items() if hint is not _empty},
    )


def getcallargs(func: Any, /, *positional: Any, **named: Any) -> dict[str, Any]:
    """Return the value that each parameter would have in a call."""
    if ismethod(func):
        func, positional = func.__func__, (func.__self__, *positional)
    # Calling a function with the same parameters gives the interpreter's own errors.
    sig = signature(func, follow_wrapped=False)
    bare = Signature([Parameter(name, param.kind) for name, param in sig.parameters.items()])
    model = eval(f"lambda {str(bare)[1:-1]}: {{{', '.join([f'{name!r}: {name}' for name in sig.parameters])}}}", {})
    spec = getfullargspec(func)
    model.__defaults__, model.__kwdefaults__ = spec.defaults, spec.kwonlydefaults
    model.__qualname__ = func.__name__
    return model(*positional, **named)
