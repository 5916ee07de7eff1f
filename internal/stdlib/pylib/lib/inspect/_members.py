"""Reads the members, documentation and captured variables of objects."""

import sys
from _types import GetSetDescriptorType, MemberDescriptorType
from collections import namedtuple

from . import isclass, isfunction, ismethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "inspect"

_ABSENT: Any = object()

ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound")


# These go round the hooks of a metaclass.
_mro_of, _dict_of = vars(type)["__mro__"].__get__, vars(type)["__dict__"].__get__


def _in_mro(cls: type, name: str) -> Any:
    return next((_dict_of(base)[name] for base in _mro_of(cls) if name in _dict_of(base)), _ABSENT)


def _in_instance(obj: Any, name: str) -> Any:
    if type(_in_mro(type(obj), "__dict__")) not in (GetSetDescriptorType, MemberDescriptorType):
        return _ABSENT  # there is no __dict__, or reading it would run the class's code
    return dict.get(object.__getattribute__(obj, "__dict__"), name, _ABSENT)


def getattr_static(obj: Any, attr: str, default: Any = _ABSENT) -> Any:
    """Find an attribute without running descriptors, __getattr__ or __getattribute__."""
    inherited = _in_mro(type(obj), attr)
    can_get, *can_change = [_in_mro(type(inherited), f"__{verb}__") is not _ABSENT for verb in ("get", "set", "delete")]
    if issubclass(type(obj), type):
        own = _in_mro(obj, attr)
    else:
        own = _ABSENT if can_get and any(can_change) else _in_instance(obj, attr)
    for found in (own, inherited, default):
        if found is not _ABSENT:
            return found
    raise AttributeError(attr)


def _dynamic_names(cls: type) -> list[str]:
    """List the attributes of a class's instances that it hides on itself, as Enum does its members' name."""
    from types import DynamicClassAttribute

    return [name for base in cls.__mro__ for name, v in vars(base).items() if isinstance(v, DynamicClassAttribute)]


def _members(obj: Any, predicate: Callable[[Any], object] | None, read: Any) -> list[tuple[str, Any]]:
    members = []
    for name in sorted({*dir(obj), *(_dynamic_names(obj) if isinstance(obj, type) else ())}):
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
    if type(obj).__name__ == "cached_property":
        function = obj.func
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
    if isinstance(obj, property) and isclass(owner):  # its getter may have another name
        name = next((key for key, member in vars(owner).items() if member is obj), name)
    return [getattr(base, name) for base in owner.__mro__ if hasattr(base, name)] if isclass(owner) else []


def getdoc(object: Any) -> str | None:
    """Return the cleaned docstring of an object, or the one it inherits."""
    doc = getattr(object, "__doc__", None)
    if isinstance(object, MemberDescriptorType) and isinstance(slots := object.__objclass__.__slots__, dict):
        doc = slots.get(object.__name__)
    if doc is None:
        doc = next((other.__doc__ for other in _overridden(object) if other.__doc__ is not None), None)
    return cleandoc(doc) if isinstance(doc, str) else None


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
    builtins = func.__globals__.get("__builtins__", func.__builtins__)
    builtins = builtins if isinstance(builtins, dict) else vars(builtins)
    for name in func.__code__._global_names:
        if name in func.__globals__:
            found.globals[name] = func.__globals__[name]
        elif name in builtins:
            found.builtins[name] = builtins[name]
        else:
            found.unbound.add(name)
    found.unbound.update(set(func.__code__.co_names).difference(func.__code__._global_names))  # attributes
    return found
