# Abstract classes, virtual subclasses, and the container interfaces.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import abc
from collections import abc as c, deque, OrderedDict


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...


class Half(Shape):
    def area(self):
        return 1


fails(Half)
print(sorted(Shape.__abstractmethods__), sorted(Half.__abstractmethods__))
Half.name = "half"
print(abc.update_abstractmethods(Half)().area())


class Stranger:
    pass


token = abc.get_cache_token()
print(isinstance(Stranger(), Shape))
Half.register(Stranger)
print(isinstance(Stranger(), Shape), token != abc.get_cache_token())
fails(lambda: Half.register(Shape))
fails(lambda: issubclass(1, Shape))

for value in [1, "s", b"b", [], (), {}, set(), frozenset(), range(1), deque(), OrderedDict(), {}.keys(), {}.items(),
              {}.values(), iter([]), (x for x in ()), len, bytearray()]:
    print(type(value).__name__, [n for n in sorted(c.__all__) if n != "ByteString" and isinstance(value, getattr(c, n))])


class Squares(c.Sequence):
    def __len__(self):
        return 4

    def __getitem__(self, i):
        return range(4)[i] ** 2


class Table(c.MutableMapping):
    def __init__(self):
        self.d = {}

    def __getitem__(self, k):
        return self.d[k]

    def __setitem__(self, k, v):
        self.d[k] = v

    def __delitem__(self, k):
        del self.d[k]

    def __iter__(self):
        return iter(self.d)

    def __len__(self):
        return len(self.d)


s, t = Squares(), Table()
print(list(s), list(reversed(s)), s.index(4), s.count(9), 5 in s)
t.update({"a": 1}, b=2)
print(t.setdefault("c", 3), t.pop("z", None), t.popitem(), t == {"b": 2, "c": 3}, sorted(t.keys() & {"b", "x"}))
for subject in (s, t, "text"):
    match subject:
        case [first, *rest]:
            print("sequence", first, rest)
        case {"b": b}:
            print("mapping", b)
        case _:
            print("neither")
print(c.Mapping[str, int], c.Callable[[int, str], None], c.Callable[..., int], c.Sequence)
