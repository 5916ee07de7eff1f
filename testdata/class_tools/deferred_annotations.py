# Annotations that name what does not exist yet.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


from annotationlib import Format, ForwardRef, call_evaluate_function, get_annotations
from dataclasses import InitVar, dataclass, fields
from typing import ClassVar, NamedTuple, NotRequired, TypedDict, get_args, get_origin, get_type_hints


def f(a: int, b: list[Later], c: Later.Inner[int] = None) -> Later: ...


fails(lambda: get_annotations(f))
print(get_annotations(f, format=Format.STRING))
partial = get_annotations(f, format=Format.FORWARDREF)
print(partial["a"], get_origin(partial["b"]), get_args(partial["b"])[0].__forward_arg__, type(partial["return"]).__name__)


@dataclass
class Node:
    registry: ClassVar[dict[str, Node]] = {}
    value: int
    next: Node | None = None
    seed: InitVar[Later] = None


class Tree(TypedDict):
    left: NotRequired[Tree]
    label: "str"


class Pair(NamedTuple):
    first: Later
    rest: Pair | None = None


type Soon = list[Later]
print(call_evaluate_function(Soon.evaluate_value, Format.STRING))


class Later:
    Inner = list


print(Node(1, Node(2)), [x.name for x in fields(Node)], Tree.__optional_keys__, Pair(1))
print(partial["return"].evaluate(), get_type_hints(Node)["next"], get_type_hints(Tree), get_type_hints(Pair), sep="\n")
print(ForwardRef("list[T]").evaluate(locals={"T": int}), ForwardRef("x", module="m"), ForwardRef("a") == ForwardRef("a"))


def local():
    Known = int

    def g(a: dict[Known, Unknown]): ...

    return get_args(get_annotations(g, format=Format.FORWARDREF)["a"])[0]


print(local())
