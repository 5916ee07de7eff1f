# What hot code assumes about a class stops holding when the class changes.
from collections import namedtuple


class Base:
    LIMIT = 1

    @property
    def size(self):
        return "size"

    @property
    def mode(self):
        return self.__class__.__name__

    @mode.setter
    def mode(self, value):
        log.append(value)
        return "ignored"

    def __setitem__(self, key, value):
        log.append((key, value))
        return "ignored"


class Thing(Base):
    pass


class Other:
    pass


class Items(list):
    pass


Point = namedtuple("Point", "x y")
log = []


def observe(a, b, items, point):
    a.mode = 'set'
    a[1] = 2
    return ("true" if a else "false", not a, a == b, a != b, "equal" if a == None else "unequal", 3 != a, b in [a],
            isinstance(a, Other), isinstance(a, (int, Other)), a.LIMIT, a.size, items[0], len(items), point.y, point[-1], a.mode)


a, b, items, point = Thing(), Thing(), Items([5, 6]), Point(1, 2)
for change in (
    "pass", "Base.__len__ = lambda self: 0", "Thing.__bool__ = lambda self: True", "Base.__ne__ = lambda self, other: 'ne'",
    "Base.__eq__ = lambda self, other: True", "del Base.__eq__, Base.__ne__", "Base.__eq__ = object.__ne__; del Base.__eq__",
    "Base.LIMIT = 2", "Thing.LIMIT = 3", "a.LIMIT = 4", "del a.LIMIT", "Thing.LIMIT = property(lambda self: 5)",
    "Base.size.__init__(lambda self: 'new')", "Base.size = 'plain'", "Items.__getitem__ = lambda self, i: 'item'",
    "Items.__len__ = lambda self: 9", "Point.y = Point.x", "Point.y = 'constant'", "Point.__getitem__ = lambda self, i: i",
    "a.__class__ = type('Renamed', (Thing,), {})",
    "Base.__getattribute__ = lambda self, name: Other if name == '__class__' else object.__getattribute__(self, name)",
    "a = type('Liar', (Thing,), {'__class__': Other})(); del Base.__getattribute__",
    "Base.__setitem__ = lambda self, key, value: log.append('replaced')",
):
    exec(change)
    results = [observe(a, b, items, point) for _ in range(4)]
    assert results[1:] == results[:-1]
    print(change[:24], *results[0], log[-2:])

append, pop = log.append, log.pop
for i in range(3):
    append(i)
    print(pop(), end=" ")
try:
    append(1, 2)
except TypeError:
    print("refused")
