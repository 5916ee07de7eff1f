"""Generic, and the aliases that subscripting it or a name from typing makes."""

from typing import _BaseGenericAlias  # type: ignore[attr-defined]

from . import GenericAlias, Joinable, as_type, instantiate, parameters_of, substituted, type_repr, unpacked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_ALIAS_FIELDS = ("__origin__", "__args__", "__metadata__", "_name")
_CACHE_SIZE = 256
_set = object.__setattr__
_subscripted: dict[object, Alias] = {}


def _shown(arg: object) -> str:
    return type_repr(list(arg) if type(arg) is tuple else arg)


class Alias(_BaseGenericAlias, Joinable):
    """An origin with arguments. `name` is what typing calls the origin, if it has a name of its own for it."""

    def __init__(self, origin: Any, args: Any, name: str | None = None, *, inst: bool = True) -> None:
        _set(self, "__origin__", origin)
        _set(self, "__args__", args if isinstance(args, tuple) else (args,))
        _set(self, "_name", name)
        if name is None and isinstance(origin, type):
            _set(self, "__module__", origin.__module__)

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_of(self.__args__)

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self.__origin__, args, self._name)

    def __getitem__(self, item: object) -> Any:
        if _is_marker(self.__origin__):
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        return self.copy_with(substituted(self, item))

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if name in _ALIAS_FIELDS or name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _ALIAS_FIELDS or name.startswith("__") and name.endswith("__"):
            object.__setattr__(self, name, value)
        else:
            setattr(self.__origin__, name, value)

    def __repr__(self) -> str:
        head = "typing." + self._name if self._name else type_repr(self.__origin__)
        return f"{head}[{', '.join(map(_shown, self.__args__)) or '()'}]"

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *[name for name in dir(self.__origin__) if not name.startswith("__")]})

    def _key(self) -> object:
        return self.__origin__, self.__args__

    def _subscript(self) -> Any:
        return self.__args__[0] if len(self.__args__) == 1 else self.__args__

    def __reduce__(self) -> tuple[Any, ...]:
        head = getattr(__import__("typing"), self._name) if self._name else self.__origin__
        return __import__("operator").getitem, (head, self._subscript())

    def __eq__(self, other: object) -> bool:
        return self is other or self._key() == other._key() if isinstance(other, Alias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type"):
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        return instantiate(self, args, kwargs)

    __iter__ = unpacked

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        origin = self.__origin__
        if not isinstance(origin, type):
            raise TypeError(f"Cannot subclass {self!r}")
        if self._name:
            return named_bases(self, bases)
        if origin is Generic and (any(map(_is_marker, bases)) or _generic_follows(self, bases)):
            return ()
        return (origin,)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")

    __subclasscheck__ = __instancecheck__


def _is_marker(cls: object) -> bool:
    """Report whether cls is Generic or Protocol, whose arguments declare parameters."""
    return isinstance(cls, type) and cls.__module__ == "typing" and cls.__name__ in ("Generic", "Protocol")


def _generic_follows(base: object, bases: tuple[Any, ...]) -> bool:
    """Report whether a later base brings Generic in, so that this one must not."""
    at = next(at for at, other in enumerate(bases) if other is base)
    return any(isinstance(other, Alias) or getattr(other, "_stands_for_class", False) for other in bases[at + 1:])


def named_bases(alias: Any, bases: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return what a base such as List or List[T] stands for."""
    entries = () if alias.__origin__ in bases else (alias.__origin__,)
    later = [b.__origin__ if isinstance(b, GenericAlias) else b for b in bases[bases.index(alias) + 1:]]
    if _generic_follows(alias, bases) or any(isinstance(b, type) and issubclass(b, Generic) for b in later):
        return entries
    return (*entries, Generic)


def _subscript(cls: Any, args: tuple[Any, ...]) -> Alias:
    from _typing.binding import bind, flatten

    args = tuple(map(as_type, args))
    if not _is_marker(cls):
        if not cls.__parameters__:
            raise TypeError(f"{cls} is not a generic class")
        return Alias(cls, flatten(cls.__parameters__, bind(cls, cls.__parameters__, args)))
    if not args:
        raise TypeError(f"Parameter list to {cls.__name__}[...] cannot be empty")
    for arg in args:
        variable = arg.__args__[0] if isinstance(arg, Alias) and arg.__name__ == "Unpack" else arg
        if not hasattr(type(variable), "__typing_subst__"):
            raise TypeError(
                f"Parameters to {cls.__name__}[...] must all be type variables or parameter specification variables."
            )
    if len(set(args)) != len(args):
        raise TypeError(f"Parameters to {cls.__name__}[...] must all be unique")
    return Alias(cls, args)


class Generic:
    """The base of classes that take type parameters."""

    __slots__ = ()
    __parameters__: tuple[Any, ...]

    def __class_getitem__(cls, item: Any) -> Any:
        args = item if isinstance(item, tuple) else (item,)
        try:
            alias = _subscripted.get((cls, args))
        except TypeError:  # an unhashable argument, such as a list of parameters
            return _subscript(cls, args)
        if alias is None:
            if len(_subscripted) >= _CACHE_SIZE:
                _subscripted.clear()
            alias = _subscripted[cls, args] = _subscript(cls, args)
        return alias

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        written = cls.__dict__.get("__orig_bases__", cls.__bases__)
        if Generic in written and not _is_marker(cls) and not hasattr(cls, "__required_keys__"):
            raise TypeError("Cannot inherit from plain Generic")
        used = parameters_of(written)
        declared = [base.__parameters__ for base in written if type(base) is Alias and base.__origin__ is Generic]
        if len(declared) > 1:
            raise TypeError("Cannot inherit from Generic[...] multiple times.")
        declared += [base.__parameters__ for base in written if type(base) is Alias and _is_marker(base.__origin__)]
        if declared and (extra := [param for param in used if param not in declared[0]]):
            raise TypeError(
                f"Some type variables ({', '.join(map(str, extra))}) are not listed in "
                f"Generic[{', '.join(map(str, declared[0]))}]"
            )
        cls.__parameters__ = declared[0] if declared else used
