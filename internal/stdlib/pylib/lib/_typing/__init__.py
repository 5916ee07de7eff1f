"""The objects behind `list[int]`, `int | str` and type parameters. The interpreter imports this on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

NoneType = type(None)
_FunctionTypes = (type(lambda: None), type(len))
_new, _get = object.__new__, object.__getattribute__


def type_repr(value: Any) -> str:
    """Show a type as it is written inside brackets."""
    if isinstance(value, type) or isinstance(value, _FunctionTypes):
        module = value.__module__
        return value.__qualname__ if module == "builtins" else f"{module}.{value.__qualname__}"
    if type(value) is list:
        return f"[{', '.join(map(type_repr, value))}]"
    return "..." if value is ... else repr(value)


def parameters_of(args: Any) -> tuple[Any, ...]:
    """Return the type variables in args, in order of first appearance."""
    found = []
    for arg in args:
        if isinstance(arg, type):
            continue
        if hasattr(type(arg), "__typing_subst__"):
            found.append(arg)
        elif isinstance(arg, (tuple, list)):
            found += parameters_of(arg)
        else:
            found += getattr(arg, "__parameters__", ())
    return tuple(dict.fromkeys(found))


def substituted(alias: Any, item: object) -> tuple[Any, ...]:
    """Return the arguments of alias[item]."""
    from .binding import substitute

    return substitute(alias, item)


def unpacked(hint: object) -> Iterator[Any]:
    """Serve as __iter__, so that *hint means Unpack[hint]."""
    import typing

    unpack: Any = typing.Unpack
    yield unpack[hint]


def instantiate(alias: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    instance = alias.__origin__(*args, **kwargs)
    try:
        instance.__orig_class__ = alias
    except Exception:  # the note is optional, and __setattr__ may refuse it in any way
        pass
    return instance


_NOT_FORWARDED = frozenset((
    "__class__", "__bases__", "__origin__", "__args__", "__unpacked__", "__parameters__", "__mro_entries__",
    "__reduce_ex__", "__reduce__", "__copy__", "__deepcopy__",
))


def _parts(alias: GenericAlias) -> tuple[Any, ...]:
    return _get(alias, "__origin__"), _get(alias, "__unpacked__"), _get(alias, "__args__")


class GenericAlias:
    """A class with type arguments, such as list[int]."""

    __module__ = "types"
    __slots__ = ("__origin__", "__args__", "__unpacked__", "__weakref__")
    __origin__: Any
    __args__: tuple[Any, ...]
    __unpacked__: bool

    def __new__(cls, origin: Any, args: Any, /) -> Any:  # for list[int], ops.GenericAlias does the same in Go
        self = _new(cls)
        self.__origin__ = origin
        self.__args__ = args if isinstance(args, tuple) else (args,)
        self.__unpacked__ = False
        return self

    def __getattribute__(self, name: str) -> Any:
        return _get(self, name) if name in _NOT_FORWARDED else getattr(_get(self, "__origin__"), name)

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_of(self.__args__)

    def __getitem__(self, item: object) -> Any:
        alias = GenericAlias(self.__origin__, substituted(self, item))
        alias.__unpacked__ = self.__unpacked__
        return alias

    def __iter__(self) -> Iterator[Any]:
        starred = GenericAlias(self.__origin__, self.__args__)
        starred.__unpacked__ = True
        yield starred

    def __repr__(self) -> str:
        inner = ", ".join(map(type_repr, self.__args__)) or "()"
        return f"{'*' if self.__unpacked__ else ''}{type_repr(self.__origin__)}[{inner}]"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GenericAlias):
            return NotImplemented
        return _parts(self) == _parts(other)

    def __hash__(self) -> int:
        return hash((_get(self, "__origin__"), _get(self, "__args__")))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return instantiate(self, args, kwargs)

    def __mro_entries__(self, bases: object) -> tuple[Any]:
        return (self.__origin__,)

    def __or__(self, other: object) -> Any:
        return make_union(self, other)

    def __ror__(self, other: object) -> Any:
        return make_union(other, self)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __subclasscheck__(self, cls: object) -> bool:
        raise TypeError("issubclass() argument 2 cannot be a parameterized generic")

    def __reduce__(self) -> Any:
        if self.__unpacked__:
            return next, (iter((self,)),)
        return GenericAlias, (self.__origin__, self.__args__)

    def __dir__(self) -> list[str]:
        return list({*dir(self.__origin__), *_NOT_FORWARDED} - {"__bases__", "__copy__", "__deepcopy__"})


def as_type(value: Any) -> Any:
    """Read None as its type and a string as a forward reference."""
    if value is None:
        return NoneType
    if isinstance(value, str):
        from annotationlib import ForwardRef

        return ForwardRef(value)
    return value


def union_of(members: Any) -> Any:
    flat: list[Any] = []
    for member in members:
        if type(member) is Union:
            flat += [arg for arg in member._members if arg not in flat]
        elif (arg := member if type(member) is type else as_type(member)) not in flat:
            flat.append(arg)
    if len(flat) == 1:
        return flat[0]
    union = _new(Union)
    union._members = tuple(flat)
    return union


class Joinable:
    """Gives a special form the | operator, with anything as the other operand."""

    __slots__ = ()

    def __or__(self, other: object) -> Any:
        return union_of((self, other))

    def __ror__(self, other: object) -> Any:
        return union_of((other, self))


class Union(Joinable):
    """Any one of several types, such as int | str."""

    __module__ = "typing"
    __slots__ = ("__weakref__", "_members")
    _members: tuple[Any, ...]

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        raise TypeError("cannot create 'typing.Union' instances")

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'typing.Union' is not an acceptable base type")

    def __class_getitem__(cls, item: Any) -> Any:
        if not isinstance(item, tuple):
            return as_type(item)
        if not item:
            raise TypeError("Cannot take a Union of no types.")
        return union_of(item)

    def __getattr__(self, name: str) -> Any:
        # These are not properties, so that the class itself does not appear to have them.
        if name == "__args__":
            return self._members
        if name == "__parameters__":
            return parameters_of(self._members)
        if name == "__origin__":
            return Union
        if name in ("__name__", "__qualname__"):
            return "Union"
        raise AttributeError(f"'typing.Union' object has no attribute {name!r}")

    def __or__(self, other: object) -> Any:
        last = NoneType if other is None else other
        if type(last) is not type or last in self._members:
            return union_of((self, other))
        union = _new(Union)
        union._members = self._members + (last,)
        return union

    def __getitem__(self, item: object) -> Any:
        return union_of(substituted(self, item))

    def __repr__(self) -> str:
        return " | ".join(["None" if member is NoneType else type_repr(member) for member in self._members])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Union):
            return NotImplemented
        mine, theirs = self._members, other._members
        return mine == theirs or len(mine) == len(theirs) and all(member in theirs for member in mine)

    def __hash__(self) -> int:
        return hash(frozenset(self._members))

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._members)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self._members)

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass {self!r}")

    def __reduce__(self) -> Any:
        return __import__("operator").getitem, (Union, self._members)


UnionType = Union


def make_union(left: Any, right: Any) -> Any:
    """Evaluate left | right for a class, a generic alias or a type alias."""
    last = NoneType if right is None else right
    if type(left) is type and type(last) is type and left is not last:
        union = _new(Union)
        union._members = (left, last)
        return union
    for side in (left, right):
        if not (side is None or isinstance(side, (type, GenericAlias, Union)) or hasattr(type(side), "evaluate_value")):
            return NotImplemented
    return union_of((left, right))


def make_typevar(name: str, bound: Any, constraints: Any, default: Any) -> Any:
    from .params import TypeVar

    return TypeVar._declared(name, default, bound, constraints)


def make_paramspec(name: str, default: Any) -> Any:
    from .params import ParamSpec

    return ParamSpec._declared(name, default)


def make_typevartuple(name: str, default: Any) -> Any:
    from .params import TypeVarTuple

    return TypeVarTuple._declared(name, default)


def make_alias(name: str, type_params: tuple[Any, ...] | None, value: Any) -> Any:
    from .params import TypeAliasType

    return TypeAliasType._declared(name, type_params or (), value)


def generic_base(type_params: tuple[Any, ...]) -> Any:
    from .generic import Alias, Generic
    from .params import starred

    return Alias(Generic, starred(type_params))
