# Special forms, generics, protocols and records.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import collections.abc
import types
from typing import *

T, U = TypeVar("T"), TypeVar("U", bound=int, covariant=True, default=bool)
P, Ts = ParamSpec("P"), TypeVarTuple("Ts")
for hint in [
    list[int], dict[str, list[T]][int], tuple[()], tuple[int, ...], int | None, Optional["X"], Union[int, str, int],
    Union[int], List, List[int], Dict[str, T][int], Tuple[()], Callable[[int], str], Callable[..., Any],
    Callable[P, T][[int, str], None], Callable[Concatenate[int, P], T], collections.abc.Callable[P, T][..., int],
    Literal[1, True, "a", Literal[1]], Annotated[Annotated[T, 1], "x"][int], ClassVar[int], Final, Type[int],
    tuple[int, *Ts][str, bytes], Generator[int], (T | None)[str], List[int] | None, Unpack[Ts], P.args, U, Self,
    NewType("Id", int), type[int], Iterable[T], DefaultDict[str, int], [*tuple[int]][0], Any | None,
]:
    print(hint, get_origin(hint), get_args(hint), sep=" ; ")
print(int | str == Union[str, int], List[int] == List[int], list[int] == List[int], Literal[1] == Literal[True])
print(isinstance(1, int | str), issubclass(bool, Optional[int]), isinstance([], List), isinstance(len, Callable))
print(isinstance(int | str, types.UnionType), isinstance(list[int], types.GenericAlias), list[int]("ab"), list[int].__name__)
for bad in (lambda: isinstance([], list[int]), lambda: isinstance([], List[int]), List, Any, lambda: List[int, str],
            lambda: list[int][str], lambda: int | 1, lambda: Optional[int, str], lambda: TypeVar("X", int),
            lambda: Generic[int], lambda: assert_never(3)):
    fails(bad)


class Old(Generic[T, U]):
    pass


class New[A, *B, **C](List[A]):
    pass


type Tree[K: str = str] = dict[K, Tree[K]] | None
print(Old[str], Old[str, int]().__orig_class__, New.__parameters__, New[int, str, bytes, [int]], New.__mro__[1:])
print(Tree, Tree[str], Tree.__value__, Tree.__type_params__[0].__bound__, Tree | int, Tree.__module__)
fails(lambda: Old[int, int, int])


@runtime_checkable
class Named(Protocol):
    name: str

    def greet(self): ...


class Quiet(Protocol[T]):
    def hush(self) -> T: ...


class Person:
    def __init__(self):
        self.name = "p"

    def greet(self): ...


class Library(Quiet[int], Person):
    pass


print(isinstance(Person(), Named), isinstance(1, Named), isinstance(1, SupportsIndex), issubclass(str, SupportsInt))
print(sorted(get_protocol_members(Named)), is_protocol(Library), Library().name, isinstance(Library(), Library))
for bad in (Named, lambda: isinstance(1, Quiet), lambda: issubclass(Person, Named)):
    fails(bad)


class Row[V](NamedTuple):
    "A row."
    key: str
    value: V = None

    def label(self):
        return self.key.upper()


class Film(TypedDict, total=False):
    title: Required[ReadOnly[str]]
    year: Annotated[int, "AD"]


class Sequel(Film):
    part: int


print(Row[int]("k"), Row("k").label(), Row.__annotations__, Row.__doc__, Row._field_defaults, NamedTuple("N", [("a", int)])(1))
print(Sequel(part=2), sorted(Sequel.__required_keys__), Sequel.__readonly_keys__, Sequel.__annotations__, get_type_hints(Sequel))
print(is_typeddict(Film), TypedDict("D", {"a-b": int}).__annotations__, Film.__total__, IO[str], TextIO, cast(int, "s"))
fails(lambda: isinstance({}, Film))


@overload
def pick(x: int) -> int: ...
@overload
def pick(x: str) -> str: ...
def pick(x: "list[T]", y: None = None) -> List["int"]: ...


print(len(get_overloads(pick)), get_type_hints(pick), final(Old).__final__)


class Seq(Sequence[T]):
    pass


class Both(List[T], Seq[T]):
    pass


type Pair = tuple[int, int]
print([base.__name__ for base in Both.__mro__], Old[int].__module__, [*Pair], Callable["P", int], int | str | None | int)
