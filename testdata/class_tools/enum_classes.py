# Enumerations and flags.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import copy
import enum
from dataclasses import dataclass
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


class Colour(Enum):
    RED = auto()
    GREEN = auto()
    CRIMSON = 1
    name = 7
    LIST = [1]

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).upper())


print(Colour, list(Colour), list(Colour.__members__), Colour(2), Colour("red"), Colour([1]), Colour["CRIMSON"])
print(Colour.name, Colour.name.name, f"{Colour.RED:>12}", 2 in Colour, 9 in Colour, copy.deepcopy(Colour.RED) is Colour.RED)
for bad in (lambda: Colour(9), lambda: Colour["X"], lambda: Colour.value, lambda: setattr(Colour, "RED", 3),
            lambda: setattr(Colour.RED, "value", 3), lambda: enum.unique(Colour), lambda: Colour.BLUE,
            lambda: Enum("Twice", [("A", 1), ("A", 2)]), lambda: Colour.RED < Colour.GREEN):
    fails(bad)


class Planet(Enum):
    EARTH = (5.9, 6.3)

    def __init__(self, mass, radius):
        self.mass = mass


class Coin(bytes, Enum):
    def __new__(cls, value, label):
        coin = bytes.__new__(cls, [value])
        coin._value_, coin.label = value, label
        return coin

    PENNY = 1, "p"


@dataclass(frozen=True)
class Size:
    width: int


class Paper(Size, Enum):
    A4 = 210


class Mode(StrEnum):
    FAST = auto()


class Mixed(str, Enum):
    A = "a"


Level = IntEnum("Level", "LOW HIGH", start=10)
print(Planet.EARTH.mass, Planet(5.9, 6.3), Coin(1), Coin.PENNY.label, repr(Paper.A4), Paper.A4.width)
print(Mode.FAST, repr(Mode("fast")), f"{Mixed.A}", Mixed.A + "b", Level.HIGH, repr(Level.LOW), Level.LOW + 1, Level.__module__)


class Perm(Flag):
    R = 4
    W = 2
    X = 1
    RW = 6


class Bits(IntFlag):
    A = auto()
    B = auto()


print(list(Perm), repr(Perm.R | Perm.X), Perm(6), ~Perm.R, repr(Perm(0)), Perm(0), list(Perm(7)), Perm.R in Perm.RW, Perm(7))
print(repr(Bits(11)), repr(Bits(8)), repr(~Bits.A), repr(4 | Bits.A), Bits.A | Bits.B, repr(Bits(-1)), len(Bits(3)))
fails(lambda: Perm(8))
fails(lambda: Perm.R | 1)
for boundary in (enum.CONFORM, enum.EJECT, enum.KEEP):
    print(repr(Flag("F", "A B", boundary=boundary)(5)))
fails(lambda: enum.verify(enum.CONTINUOUS)(Enum("Gap", {"A": 1, "B": 4})))
fails(lambda: enum.verify(enum.NAMED_FLAGS)(Flag("Gap", {"A": 1, "B": 7})))
print(enum.show_flag_values(10), enum.bin(10), enum.bin(-11), dir(Planet.EARTH))
