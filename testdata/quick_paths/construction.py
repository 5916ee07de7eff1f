# Calls of classes, super() of a class, and binding by position, each run until its caches are warm.
from collections import deque
from operator import attrgetter


def attempt(action):
    try:
        return action()
    except Exception as e:
        return f"{type(e).__name__}: {e}"


class Meta(type):
    def __call__(cls, *args, **kwargs):
        return ("meta", super().__call__(*args, **kwargs).seen)


class Base:
    def __new__(cls, value=0, **options):
        if value == "other":
            return 5
        self = super().__new__(Odd if value == "odd" else cls)
        self.seen = [value, options]
        return self

    def __init__(self, value=0, *, extra=None):
        self.seen.append(extra)
        return 1 if value == "returns" else None

    @classmethod
    def which(cls):
        return cls.__name__

    @staticmethod
    def same(x):
        return x

    def method(self):
        return "method"

    @property
    def missing(self):
        raise AttributeError("from a property")


class Derived(Base):
    @classmethod
    def which(cls):
        return super().which(), super().same(1), super().method(None), super(Derived, cls).which(), type(super().missing)

    def method(self):
        return super(Derived, self).method(), super(Derived, self).which(), super(Derived, self).same(2)


class Odd(Base):
    __init__ = staticmethod(lambda *args: print("static init", args))


class Managed(Base, metaclass=Meta):
    pass


class Empty:
    pass


class Failure(Exception):
    __slots__ = ("code",)


class Mixed(KeyError, OSError):
    pass


class Text(str):
    pass


def spread(a, b=2, *rest, **options):
    return a, b, rest, options


def only_rest(*rest):
    return rest


def changes(a, b):
    items.clear()
    return a, b


many = [type(f"Many{i}", (Derived,), {"__init__": lambda self: None}) for i in range(7)]
for turn in range(3):
    print(Base(1, extra=2).seen, Base("other"), Base("odd").seen, Managed(3), attempt(lambda: Base("returns")))
    print(Derived.which(), [cls().method()[1] for cls in many], attempt(lambda: super(Derived, 1)), super(object, None))
    print(type(Empty()).__name__, attempt(lambda: Empty(1)), attempt(lambda: Failure(code=1)), Mixed(1, 2).args, Text("a") + "b")
    failure = Failure(1, 2)
    failure.code = turn
    other = Failure()
    other.note = turn
    print(failure.args, failure.code, failure.__dict__, other.__dict__, hasattr(other, "code"))
    print(spread(1), spread(1, 3), spread(1, 3, 4, 5), attempt(spread), only_rest(), type("C", (), {"f": only_rest})().f(1)[1:])
    items = [1, 2]
    print(changes(*items), spread(*[1, 2, 3], **{"x": 1}), spread(**{"b": 1, "a": 2}), attempt(lambda: spread(*[1], **{"a": 2})))
    print(max(*[1, -2], **{"key": abs}), attempt(lambda: spread(1, **{1: 2})), dict(**{"a": 1}), dict(**{"b": 1}))
    base = Base()
    print(hasattr(base, "missing"), getattr(base, "missing", 1), attempt(lambda: getattr(base, "missing")))
    print(hasattr(base.method, "mark"), getattr(base.method, "mark", None), hasattr(base.method, "__self__"))
    Base.method.mark = turn
    print([attrgetter("seen", "which.__name__")(cls()) for cls in many[:2]])
    ring = deque(range(20 * turn + 5), maxlen=12 * turn + 3)
    print(tuple(ring), list(ring), [0, *ring][-1], len(ring), not ring, not deque(), list(map(ring.append, "ab")), ring[-1])
    print(sum((1, 2)), sum([2**58, 2**62, 2**62]), sum([True, 1]), sum(()), dict({1: 2}), list(map(sum, [(1,), (2.5,)])))


# Wrappers with parameters of their own, and strs of a subclass.
class Relay:
    def first(self, a, *args, **kwargs):
        return self.second(a, *args, **kwargs)

    def second(self, a, b, /, *args, **kwargs):
        return a, b, spread(*args, **kwargs)

    def positional(self, *args):
        return self.first(*args)

    def named(self, a=7, **kwargs):
        return self.first(a, 2, **kwargs)


class Passing(Relay):
    def first(self, *args, **kwargs):
        return super().first(0, *args, **kwargs)


class Caseless(str):
    __hash__ = str.__hash__

    def __eq__(self, other):
        return self.lower() == other.lower()


for turn in range(3):
    relay = Relay()
    print(relay.first(1, 2, 3), relay.first(1, 2, 3, 4, 5, c=6), relay.positional(1, 2, 3), Passing().first(1, 2, b=3))
    print(attempt(lambda: relay.first(1, 2, a=3)), attempt(lambda: relay.first(1)), attempt(lambda: relay.positional(1, x=2)))
    print(attempt(lambda: relay.named(1, 2)), attempt(relay.named), attempt(lambda: relay.named(b=1)), relay.second(1, 2, a=3))
    print(Text("a") == "a", "a" != Text("a"), Text("a") == Caseless("A"), "a" == Caseless("A"), {"a": 1}[Text("a")], Text("a") == 1)
    print([None] * turn, [[]] * -1, [1, 2] * 2, [0] * True)
    print(Relay().first.__doc__, base.method.mark, attempt(lambda: base.method.absent))
    print(sorted([[2, 1], [1.5], [1, "b"], [1, "a"], [], [1]]), attempt(lambda: sorted([[1], ["a"]])))
for m in (1, 2, 15, 2**63 - 1, -7):
    print([attempt(lambda: pow(x, n, m)) for x in (0, 2, -4, 2**63 - 2, -(2**63)) for n in (0, 3, -1, -5, -(2**63))])
