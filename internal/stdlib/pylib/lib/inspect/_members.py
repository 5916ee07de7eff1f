"""Reads the members, documentation, origin and captured variables of objects."""

import builtins
import sys
from collections import namedtuple

from . import isclass, iscode, isdatadescriptor, isframe, isfunction, ismethod, ismodule, istraceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "inspect"

_ABSENT: Any = object()

ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound")


def _in_mro(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), _ABSENT)


def getattr_static(obj: Any, attr: str, default: Any = _ABSENT) -> Any:
    """Find an attribute without running descriptors, __getattr__ or __getattribute__."""
    inherited = _in_mro(type(obj), attr)
    if isinstance(obj, type):
        own = _in_mro(obj, attr)
    elif hasattr(type(inherited), "__get__") and isdatadescriptor(inherited):
        own = _ABSENT
    else:
        try:
            own = object.__getattribute__(obj, "__dict__").get(attr, _ABSENT)
        except AttributeError:
            own = _ABSENT
    for found in (own, inherited, default):
        if found is not _ABSENT:
            return found
    raise AttributeError(attr)


def _members(obj: Any, predicate: Callable[[Any], object] | None, read: Any) -> list[tuple[str, Any]]:
    members = []
    for name in sorted(set(dir(obj))):
        value = read(obj, name, _ABSENT)
        if value is _ABSENT and isclass(obj):
            value = _in_mro(obj, name)
        if value is not _ABSENT and (predicate is None or predicate(value)):
            members.append((name, value))
    return members


def getmembers(object: Any, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    """List the (name, value) pairs of an object that predicate accepts, by name."""
    return _members(object, predicate, getattr)


def getmembers_static(object: Any, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    return _members(object, predicate, getattr_static)


def cleandoc(doc: str) -> str:
    """Remove a docstring's indentation, and the empty lines at its ends."""
    first, *rest = doc.expandtabs().split("\n")
    margin = min([len(line) - len(line.lstrip(" ")) for line in rest if line.lstrip(" ")], default=0)
    return "\n".join([first.lstrip(" "), *[line[margin:] for line in rest]]).strip("\n")


def _overridden(obj: Any) -> list[Any]:
    """List what a class or a method could inherit its documentation from."""
    if isclass(obj):
        return list(obj.__mro__[:-1])
    function: Any = obj.fget if isinstance(obj, property) else obj
    owner: Any
    if ismethod(obj):
        owner = obj.__self__ if isclass(obj.__self__) else type(obj.__self__)
    elif isfunction(function):
        owner = sys.modules.get(function.__module__)
        for name in function.__qualname__.split(".")[:-1]:
            owner = getattr(owner, name, None)
    else:
        return []
    name = getattr(function, "__name__", "")
    return [getattr(base, name) for base in owner.__mro__ if hasattr(base, name)] if isclass(owner) else []


def getdoc(object: Any) -> str | None:
    """Return the cleaned docstring of an object, or the one it inherits."""
    doc = getattr(object, "__doc__", None)
    if doc is None:
        doc = next((other.__doc__ for other in _overridden(object) if other.__doc__ is not None), None)
    return cleandoc(doc) if isinstance(doc, str) else None


def _code_of(obj: Any) -> Any:
    if ismethod(obj):
        obj = obj.__func__
    if istraceback(obj):
        obj = obj.tb_frame
    return obj.f_code if isframe(obj) else obj.__code__ if isfunction(obj) else obj


def getfile(object: Any) -> str:
    """Return the name of the file that defines an object."""
    if ismodule(object) or isclass(object):
        if filename := getattr(getmodule(object), "__file__", None):
            return filename
        raise TypeError(f"{object!r} is a built-in {'module' if ismodule(object) else 'class'}")
    if iscode(code := _code_of(object)):
        return code.co_filename
    raise TypeError(
        f"module, class, method, function, traceback, frame, or code object was expected, got {type(object).__name__}"
    )


def getmodule(object: Any) -> Any:
    """Return the module that defines an object, or None."""
    if ismodule(object):
        return object
    if hasattr(object, "__module__"):
        return sys.modules.get(object.__module__)
    if not iscode(code := _code_of(object)):
        return None
    return next((m for m in sys.modules.values() if vars(m).get("__file__") == code.co_filename), None)


def getclosurevars(func: Any) -> ClosureVars:
    """Return the current values of the outer names that a function uses, and the set of those that have none."""
    if ismethod(func):
        func = func.__func__
    if not isfunction(func):
        raise TypeError(f"{func!r} is not a Python function")
    found = ClosureVars({}, {}, {}, set())
    for name, cell in zip(func.__code__.co_freevars, func.__closure__ or ()):
        try:
            found.nonlocals[name] = cell.cell_contents
        except ValueError:
            found.unbound.add(name)
    for name in func.__code__.co_names:
        if name in func.__globals__:
            found.globals[name] = func.__globals__[name]
        elif hasattr(builtins, name):
            found.builtins[name] = getattr(builtins, name)
        else:
            found.unbound.add(name)
    return found
