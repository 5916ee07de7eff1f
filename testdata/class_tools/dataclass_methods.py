# Generated methods, kinds of field, and conversions.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import copy
import inspect
import typing
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, make_dataclass, replace
from typing import ClassVar


@dataclass(order=True)
class Item:
    count: ClassVar[int] = 0
    later: "typing.ClassVar[int]" = 1
    name: str
    tags: list[str] = field(default_factory=list, compare=False)
    scale: InitVar[int] = 1
    size: int = field(init=False, repr=False, default=0)
    _: KW_ONLY
    note: str | None = None

    def __post_init__(self, scale):
        self.size = len(self.name) * scale


item = Item("ab", scale=3)
print(item, item.size, item == Item("ab", ["x"], 3), item < Item("b"), Item.__match_args__, Item.__hash__)
print([f.name for f in fields(item)], inspect.signature(Item), Item.__doc__, sep="\n")
item.tags.append(item)
print(item)
fails(Item)
fails(lambda: replace(item, size=1))


@dataclass(frozen=True, slots=True)
class Base:
    x: int = 0

    def describe(self):
        return "base"


@dataclass(frozen=True, slots=True)
class Derived(Base):
    parts: tuple = ()

    def describe(self):
        return "derived of " + super().describe()


d = Derived(1, (Base(2), {"k": [Base()]}))
print(asdict(d), astuple(d), Derived.__slots__, d.describe(), hash(Base(1)) == hash((1,)), copy.deepcopy(d) == d)
print(replace(Base(), x=4), copy.replace(Base(), x=5))
fails(lambda: setattr(d, "x", 2))
fails(lambda: delattr(d, "x"))

Made = make_dataclass("Made", ["a", ("b", int, 2)], namespace={"total": lambda self: self.a + self.b})
print(Made(1), Made(1).total(), Made.__module__)
fails(lambda: make_dataclass("Bad", [("a", int, 1), "b"]))
fails(lambda: make_dataclass("Bad", [("a", list, [])]))
fails(lambda: make_dataclass("Bad", ["y"], bases=(Base,)))
