"""The reduction of an object to a recipe for making it again, which copy and pickle follow.

Pickles name _reconstructor, __newobj__ and __newobj_ex__, and packages use the other private names.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["add_extension", "clear_extension_cache", "constructor", "pickle", "remove_extension"]

_HEAPTYPE = 1 << 9

dispatch_table: dict[type, Any] = {
    complex: lambda z: (complex, (z.real, z.imag)),
    super: lambda s: (super, (s.__thisclass__, s.__self__)),
}

# An extension code stands in a pickle for the name of a global.
_extension_registry: dict[tuple[str, str], int] = {}
_inverted_registry: dict[int, tuple[str, str]] = {}
_extension_cache: dict[int, Any] = {}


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


def _reconstructor(cls: Any, base: Any, state: Any) -> Any:
    """Make an instance of cls whose native part, of class base, is a copy of state."""
    args = () if base is object else (state,)
    made = base.__new__(cls, *args)
    if base.__init__ is not object.__init__:
        base.__init__(made, *args)
    return made


def _reduce_ex(self: Any, proto: int) -> tuple[Any, ...]:
    """Do the work of object.__reduce_ex__ for protocols 0 and 1."""
    cls = self.__class__
    base = next(base for base in cls.__mro__ if not base.__flags__ & _HEAPTYPE)
    if base is cls and base is not object:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    recipe = _reconstructor, (cls, base, None if base is object else base(self))
    if cls.__getstate__ is object.__getstate__ and getattr(self, "__slots__", None):
        raise TypeError("a class that defines __slots__ without defining __getstate__ cannot be pickled")
    state = self.__getstate__()
    return (*recipe, state) if state else recipe


def _slotnames(cls: Any) -> list[str]:
    """Return the attributes that the __slots__ of cls and its bases stand for."""
    if (names := cls.__dict__.get("__slotnames__")) is not None:
        return names
    names = []
    for base in cls.__mro__:
        slots = base.__dict__.get("__slots__", ())
        for name in (slots,) if isinstance(slots, str) else slots:
            if name.startswith("__") and not name.endswith("__") and base.__name__.strip("_"):
                name = f"_{base.__name__.lstrip('_')}{name}"
            if name not in ("__dict__", "__weakref__"):
                names.append(name)
    if cls.__flags__ & _HEAPTYPE:
        type.__setattr__(cls, "__slotnames__", names)
    return names


def _with_slots(obj: object, state: Any) -> Any:
    """Finish object.__getstate__ for a class with __slots__."""
    slots: dict[str, Any] = {}
    for name in _slotnames(type(obj)):
        if (value := getattr(obj, name, slots)) is not slots:
            slots[name] = value
    return (state, slots) if slots else state


def add_extension(module: str, name: str, code: int) -> None:
    key, code = (module, name), int(code)
    if not 0 < code < 1 << 31:
        raise ValueError("code out of range")
    if _extension_registry.get(key, code) != code:
        raise ValueError(f"key {key} is already registered with code {_extension_registry[key]}")
    if _inverted_registry.get(code, key) != key:
        raise ValueError(f"code {code} is already in use for key {_inverted_registry[code]}")
    _extension_registry[key], _inverted_registry[code] = code, key


def remove_extension(module: str, name: str, code: int) -> None:
    key = module, name
    if _inverted_registry.get(code) != key:
        raise ValueError(f"key {key} is not registered with code {code}")
    del _extension_registry[key], _inverted_registry[code]
    _extension_cache.pop(code, None)


def clear_extension_cache() -> None:
    _extension_cache.clear()


def _extension_object(code: int, unpickler: Any) -> Any:
    if code not in _extension_cache:
        if code not in _inverted_registry:
            raise ValueError(f"unregistered extension code {code}")
        _extension_cache[code] = unpickler.find_class(*_inverted_registry[code])
    return _extension_cache[code]
