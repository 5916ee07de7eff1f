# Each site is made hot, and then what it had assumed is changed.
import builtins


def pair(n):
    return n, n + 1


def unpacking():
    for maker in (pair, pair, lambda n: [n, n], lambda n: (n, n, n), lambda n: "ab"):
        try:
            a, b = maker(1)
            c, d = kept = maker(2)
            print(a, b, c, d, kept)
        except ValueError as error:
            print(error)


unpacking()


class Base:
    def __init__(self, x):
        self.x = x

    def __enter__(self):
        return "enter"

    def __exit__(self, *error):
        print("exit")

    def name(self):
        return "base"


class Child(Base):
    def name(self):
        return "child of " + super().name()


def use(cls):
    thing = cls(1)
    with thing as entered:
        return entered, thing.name(), thing.x


for change in (
    "pass",
    "pass",
    "Base.name = lambda self: 'changed'",
    "Base.__init__ = lambda self, x: setattr(self, 'x', -x)",
    "Base.__enter__ = lambda self: 'other'",
    "Base.x = property(lambda self: 'property', lambda self, x: None)",
    "Child.__new__ = lambda cls, x: object.__new__(Base)",
):
    exec(change)
    print(use(Child), use(Child), use(Base))


def natives(items):
    return len(items), abs(-2), min(3, 4), isinstance(items, list), [i for i in range(2)]


print(natives([1]), natives([1]), natives("ab"), natives({1: 2}))
real = builtins.len
builtins.len = lambda items: "builtin replaced"
abs = min = isinstance = range = lambda *args: ["global"]
print(natives([1]))
builtins.len = real
del abs, min, isinstance, range
print(natives([1]))


def arithmetic(a, b):
    return a + b, a - 1, a * b, a // b, a % b, a < b, a == b, not a


for a, b in (7, 2), (-7, 2), (2**63 - 1, 1), (-(2**63), -1), (2**40, 3), (1.5, 2), (True, True):
    print(arithmetic(a, b))
