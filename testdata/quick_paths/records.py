# A named tuple is made without running its __new__ only while that would do nothing else.
from collections import namedtuple
from typing import NamedTuple

Point = namedtuple("Point", "x y", defaults=[9])


class Typed(NamedTuple):
    x: int
    y: int


class Open(Point):
    pass


class Checked(Point):
    def __init__(self, x, y):
        print("init", x)


def pack(cls, items):
    return items[::-1]


class Swapped(tuple):
    def __new__(cls, x, y):
        return new(cls, (y, x))


class Plain(tuple):
    def __new__(cls, x, y):
        return new(cls, (x, y))


def make(cls):
    made = [cls(i, "y") for i in range(3)][-1]
    print(type(made).__name__, made, hasattr(made, "__dict__"))


new = tuple.__new__
for cls in Point, Typed, Open, Checked, Swapped, Plain:
    make(cls)
new = pack
make(Plain)
print(Point(1), Point(y=1, x=2))
Point.__new__.__code__ = (lambda cls, x, y: x).__code__
make(Point)
Typed.__new__ = lambda cls, x, y: [x, y]
make(Typed)
Wide = namedtuple("Wide", [f"f{i}" for i in range(18)])
for _ in range(3):
    wide = Wide(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)
print(wide.f17, len(wide))
