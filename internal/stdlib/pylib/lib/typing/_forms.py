"""What subscripting a special form, or typing's name for a class, makes."""

from _typing import NoneType, as_type, type_repr, union_of
from _typing.generic import Alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

# The classes that are not in collections.abc under the same name.
_HOMES = {
    "AbstractSet": "collections.abc.Set", "AsyncContextManager": "contextlib.AbstractAsyncContextManager",
    "ChainMap": "collections.ChainMap", "ContextManager": "contextlib.AbstractContextManager",
    "Counter": "collections.Counter", "DefaultDict": "collections.defaultdict", "Deque": "collections.deque",
    "Dict": "builtins.dict", "FrozenSet": "builtins.frozenset", "List": "builtins.list", "Match": "re.Match",
    "OrderedDict": "collections.OrderedDict", "Pattern": "re.Pattern", "Set": "builtins.set",
    "Tuple": "builtins.tuple", "Type": "builtins.type",
}
# How many arguments each takes, where that is not one.
_ARITY = {
    "ByteString": 0, "Hashable": 0, "Sized": 0, "AsyncContextManager": 2, "AsyncGenerator": 2, "ChainMap": 2,
    "ContextManager": 2, "DefaultDict": 2, "Dict": 2, "ItemsView": 2, "Mapping": 2, "MutableMapping": 2,
    "OrderedDict": 2, "Coroutine": 3, "Generator": 3,
}
# The default of every argument after the first.
_DEFAULTS = {
    "AsyncContextManager": union_of((bool, None)), "ContextManager": union_of((bool, None)),
    "AsyncGenerator": NoneType, "Generator": NoneType,
}
_classes: dict[str, type] = {}


def class_named(name: str) -> type:
    if name not in _classes:
        module, _, attribute = _HOMES.get(name, "collections.abc." + name).rpartition(".")
        _classes[name] = getattr(__import__(module, None, None, (attribute,)), attribute)
    return _classes[name]


class CallableAlias(Alias):
    def _subscript(self) -> Any:
        from _typing.callables import nested_signature

        return nested_signature(self.__args__)

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return super().copy_with((*args[0], args[1]) if isinstance(args[0], tuple) else args)

    def __repr__(self) -> str:
        from _typing.callables import nested_signature

        return "typing.Callable" + type_repr(list(nested_signature(self.__args__)))


class ConcatenateAlias(Alias):
    def copy_with(self, args: tuple[Any, ...]) -> Any:
        *head, tail = args
        if isinstance(tail, (list, tuple)):
            return (*head, *tail)
        return super().copy_with((*head, *tail.__args__) if isinstance(tail, ConcatenateAlias) else args)


class LiteralAlias(Alias):
    def _key(self) -> object:
        return frozenset([(type(arg), arg) for arg in self.__args__])


class AnnotatedAlias(Alias):
    def __init__(self, origin: Any, metadata: tuple[Any, ...]) -> None:
        if isinstance(origin, AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,), "Annotated")
        self.__metadata__: tuple[Any, ...] = metadata

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return AnnotatedAlias(args[0], self.__metadata__)

    def _subscript(self) -> Any:
        return self.__origin__, *self.__metadata__

    def _key(self) -> object:
        return "Annotated", self.__origin__, self.__metadata__

    def __repr__(self) -> str:
        return f"typing.Annotated[{type_repr(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)


def subscript_class(form: Any, item: Any) -> Any:
    name = form._name
    if name == "Callable":
        from _typing.callables import flat_signature

        return CallableAlias(form.__origin__, tuple(map(as_type, flat_signature(item))), name)
    args = tuple(map(as_type, item if isinstance(item, tuple) else (item,)))
    arity = len(args) if name == "Tuple" else _ARITY.get(name, 1)
    if arity == 0 and name != "Tuple":
        raise TypeError(f"{form} is not a generic class")
    if args and name in _DEFAULTS:
        args += (_DEFAULTS[name],) * (arity - len(args))
    if len(args) != arity:
        amount = "many" if len(args) > arity else "few"
        raise TypeError(f"Too {amount} arguments for {form}; actual {len(args)}, expected {arity}")
    return Alias(form.__origin__, args, name)


def _literal(form: Any, args: tuple[Any, ...]) -> Any:
    values: list[tuple[type, object]] = []
    for arg in args:
        for value in arg.__args__ if isinstance(arg, LiteralAlias) else (arg,):
            if (type(value), value) not in values:
                values.append((type(value), value))
    return LiteralAlias(form, tuple([value for _, value in values]))


def subscript_form(form: Any, item: Any) -> Any:
    name = form._name
    args = item if isinstance(item, tuple) else (item,)
    if name in ("LiteralString", "Never", "NoReturn", "Self", "TypeAlias"):
        raise TypeError(f"{form} is not subscriptable")
    if name == "Literal":
        return _literal(form, args)
    if name == "Annotated":
        if len(args) < 2:
            raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
        return AnnotatedAlias(as_type(args[0]), args[1:])
    if name == "Concatenate":
        if not args:
            raise TypeError("Cannot take a Concatenate of no types.")
        if args[-1] is not ... and type(args[-1]).__name__ != "ParamSpec":
            raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
        return ConcatenateAlias(form, tuple(map(as_type, args)))
    if isinstance(item, tuple):
        demand = "requires a single type" if name == "Optional" else "accepts only single type"
        raise TypeError(f"{form} {demand}. Got {item!r:.100}.")
    return union_of((item, None)) if name == "Optional" else Alias(form, (as_type(item),))
