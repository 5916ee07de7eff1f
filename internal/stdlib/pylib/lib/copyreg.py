"""The reduction of an object to a recipe for making it again, which the copy module follows."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["constructor", "pickle"]

dispatch_table: dict[type, Any] = {super: lambda s: (super, (s.__thisclass__, s.__self__))}

_HEAP_TYPE = 1 << 9


def constructor(object: Any) -> None:
    if not callable(object):
        raise TypeError("constructors must be callable")


def pickle(ob_type: type, pickle_function: Any, constructor_ob: Any = None) -> None:
    """Make pickle_function the way to reduce instances of ob_type."""
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    if constructor_ob is not None:
        constructor(constructor_ob)
    dispatch_table[ob_type] = pickle_function


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _slot_names(cls: type) -> list[str]:
    names = []
    for base in cls.__mro__[:-1]:
        slots = base.__dict__.get("__slots__", ())
        for name in (slots,) if isinstance(slots, str) else slots:
            if name.startswith("__") and not name.endswith("__") and base.__name__.strip("_"):
                name = f"_{base.__name__.lstrip('_')}{name}"
            if name not in ("__dict__", "__weakref__"):
                names.append(name)
    return names


def _object_state(obj: object) -> Any:
    """Do the work of object.__getstate__."""
    attributes = getattr(obj, "__dict__", None)
    state = dict(attributes) if attributes else None
    if hasattr(type(obj), "__slots__"):
        if slots := {name: getattr(obj, name) for name in _slot_names(type(obj)) if hasattr(obj, name)}:
            return state, slots
    return state


def _new_arguments(obj: Any) -> tuple[tuple[Any, ...], dict[str, Any]]:
    cls = type(obj)
    if hasattr(cls, "__getnewargs_ex__"):
        args, kwargs = obj.__getnewargs_ex__()
        if not isinstance(args, tuple) or not isinstance(kwargs, dict):
            raise TypeError("__getnewargs_ex__ should return a tuple and a dict")
        return args, kwargs
    if hasattr(cls, "__getnewargs__"):
        args = obj.__getnewargs__()
        if not isinstance(args, tuple):
            raise TypeError(f"__getnewargs__ should return a tuple, not {type(args).__name__!r}")
        return args, {}
    for base in cls.__mro__:
        if not base.__flags__ & _HEAP_TYPE:
            break
    if base not in (object, list, dict) and cls.__getstate__ is object.__getstate__:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    return (), {}


def _reduce_object(obj: Any, protocol: int) -> Any:
    """Do the work of object.__reduce_ex__. Every protocol gets the recipe of protocol 2."""
    cls = type(obj)
    args, kwargs = _new_arguments(obj)
    make = (__newobj_ex__, (cls, args, kwargs)) if kwargs else (__newobj__, (cls, *args))
    items = iter(obj) if isinstance(obj, list) else None
    entries = iter(obj.items()) if isinstance(obj, dict) else None
    return *make, obj.__getstate__(), items, entries
