"""Shallow and deep copies."""

from _copy import deep, shallow
from _types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from copyreg import dispatch_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Error", "copy", "deepcopy", "replace"]


class Error(Exception):
    """An object that cannot be copied."""


error = Error

# The types whose values are their own copies.
_ATOMS = frozenset((
    type(None), bool, int, float, complex, str, bytes, range, type, property, type(...), type(NotImplemented),
    BuiltinFunctionType, CodeType, FunctionType,
))
_SHALLOW_ATOMS = _ATOMS | {tuple, frozenset, slice, super}


def _recipe(x: Any) -> Any:
    if reducer := dispatch_table.get(type(x)):
        return reducer(x)
    if reducer := getattr(x, "__reduce_ex__", None):
        return reducer(4)
    if reducer := getattr(x, "__reduce__", None):
        return reducer()
    raise Error(f"uncopyable object of type {type(x)}")


def _rebuild(x: object, memo: dict[int, Any] | None) -> Any:
    """Make x again from its recipe: of the same parts if there is no memo, else of copies."""
    recipe = _recipe(x)
    return x if isinstance(recipe, str) else _follow(x, memo, *recipe)


def _follow(
    x: object, memo: dict[int, Any] | None, make: Any, args: Any, state: Any = None, items: Any = None,
    entries: Any = None,
) -> Any:
    if memo is None:
        twin = make(*args)
    else:
        twin = memo[id(x)] = make(*[deepcopy(arg, memo) for arg in args])
        state = deepcopy(state, memo)
    if state is not None:
        _restore(twin, state)
    if items is not None:
        for item in items:
            twin.append(item if memo is None else deepcopy(item, memo))
    if entries is not None:
        for key, value in entries:
            if memo is not None:
                key, value = deepcopy(key, memo), deepcopy(value, memo)
            twin[key] = value
    return twin


def _restore(twin: Any, state: Any) -> None:
    if hasattr(twin, "__setstate__"):
        twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
    if attributes is not None:
        twin.__dict__.update(attributes)
    for name, value in (slots or {}).items():
        setattr(twin, name, value)


def copy(x: Any) -> Any:
    """Return a new object that holds the same parts as x."""
    cls = type(x)
    if cls is list or cls is dict or cls is set or cls is bytearray:
        return x.copy()
    if cls in _SHALLOW_ATOMS or issubclass(cls, type):
        return x
    method = getattr(cls, "__copy__", None)
    if method is not None:
        return method(x)
    twin = shallow(x, dispatch_table)
    return _rebuild(x, None) if twin is None else twin


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    """Return a new object that holds copies of the parts of x. The memo maps the id of each original to its copy."""
    return deep(x, {} if memo is None else memo, dispatch_table, _deepcopy_other)


def _deepcopy_other(x: Any, memo: dict[int, Any]) -> Any:
    """Copy what is neither a builtin container nor a plain instance."""
    cls = type(x)
    if cls in _ATOMS:
        return x
    if cls is MethodType:
        return MethodType(x.__func__, deepcopy(x.__self__, memo))
    method = getattr(x, "__deepcopy__", None)
    return _rebuild(x, memo) if method is None else method(memo)


def replace(obj: Any, /, **changes: Any) -> Any:
    """Return a copy of a record with the given fields changed."""
    method = getattr(type(obj), "__replace__", None)
    if method is None:
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return method(obj, **changes)
