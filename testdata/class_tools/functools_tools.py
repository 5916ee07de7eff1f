# Wrappers, caches, orderings and dispatch.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import functools as ft
from collections.abc import Iterable, Mapping, Sequence


def original(x: int) -> str:
    "Docs."


wrapper = ft.wraps(original)(lambda *args: None)
print(wrapper.__name__, wrapper.__doc__, wrapper.__annotations__, wrapper.__wrapped__ is original)


@ft.lru_cache(maxsize=2)
def double(n):
    return n * 2


print([double(n) for n in (1, 2, 1, 3, 2)], double.cache_info(), double.cache_parameters(), double.__name__)
fails(lambda: ft.lru_cache("big"))

for root in ("__lt__", "__le__", "__gt__", "__ge__"):
    members = {"__init__": lambda s, n: setattr(s, "n", n), "__eq__": lambda s, o: s.n == o.n,
               root: lambda s, o, root=root: getattr(s.n, root)(o.n)}
    V = ft.total_ordering(type("V", (), members))
    print([int(r) for n in (1, 2, 3) for r in (V(n) < V(2), V(n) <= V(2), V(n) > V(2), V(n) >= V(2))])


@ft.singledispatch
def kind(x):
    return "object"


kind.register(Iterable, lambda x: "iterable")
kind.register(Sequence, lambda x: "sequence")
kind.register(Mapping, lambda x: "mapping")
kind.register(str, lambda x: "str")


@kind.register
def _(x: int | None):
    return "int or none"


print([kind(x) for x in (1.5, True, None, "s", [], {}, set())])
fails(kind)


class Lamp:
    def set(self, state, note=""):
        return state, note

    on = ft.partialmethod(set, True)

    @ft.cached_property
    def watts(self):
        print("measuring")
        return 40

    @ft.singledispatchmethod
    def feed(self, x):
        return "default"

    @feed.register
    def _(self, x: str):
        return "text"


lamp = Lamp()
print(lamp.on(note="n"), lamp.watts, lamp.watts, vars(lamp), lamp.feed(1), lamp.feed(""), lamp.feed.__name__)
