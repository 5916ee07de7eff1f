import collections
import contextvars
import functools
import gc
import io
import re
import weakref


class Thing:
    def __init__(self, n=0):
        self.n = n

    def __eq__(self, other):
        return isinstance(other, Thing) and self.n == other.n

    def __hash__(self):
        return self.n

    def method(self):
        return self.n


def attempt(action, *args):
    try:
        print(action(*args))
    except Exception as error:
        print(type(error).__name__, error)


def references():
    a, b = Thing(1), Thing(1)
    plain, first, second = weakref.ref(a), weakref.ref(a, lambda r: print("first")), weakref.ref(a, lambda r: print("second", r()))
    print(plain is weakref.ref(a), plain is first, plain == first, plain == weakref.ref(b), hash(plain))
    print(weakref.getweakrefcount(a), a.__weakref__ is plain, weakref.getweakrefs(a)[1] is second)
    weakref.ref(a, lambda r: print("its reference is gone"))
    del a
    gc.collect()
    print(plain(), plain == first, plain == plain, hash(plain), first.__callback__)
    attempt(hash, second)
    print(weakref.ref(int) is weakref.ref(int))


def kinds():
    class Slotted:
        __slots__ = ()

    class Numbered(int):
        pass

    class Listed(list):
        pass

    for each in (1, "a", (), [], {}, object(), None, Slotted(), Numbered(), ValueError(), Listed(), set(), frozenset([1]), len,
                 kinds, int, gc, Thing().method, collections.deque(), functools.partial(len), io.StringIO(), re.compile("a"),
                 list[int], contextvars.Context()):
        try:
            print(type(each).__name__, weakref.ref(each)() is each)
        except TypeError as error:
            print(error)


def proxies():
    class Row(list):
        def __call__(self, *, by):
            return len(self) * by

    row = Row([1, 2])
    p = weakref.proxy(row)
    p.note = "x"
    p[0] = 5
    print(type(p).__name__, p is weakref.proxy(row), isinstance(p, Row), row.note, p + [3], p * 2, p == row, 2 in p, list(p), p(by=3))
    attempt(hash, p)
    attempt(next, p)
    Row.__len__ = lambda self: len(p)
    try:
        len(p)
    except RecursionError:
        print("RecursionError")
    del row
    gc.collect()
    attempt(bool, p)


def containers():
    things = [Thing(n) for n in range(4)]
    members, keyed = weakref.WeakSet(things), weakref.WeakKeyDictionary({thing: thing.n for thing in things})
    valued = weakref.WeakValueDictionary({thing.n: thing for thing in things})
    valued[3] = things[0]
    for key in valued:
        del things[2:]
        gc.collect()
    print(sorted(thing.n for thing in members), list(keyed.values()), list(valued), 5 in members, 5 in keyed)
    members &= [Thing(1)]
    print(len(members), valued.pop(9, "none"), len(valued | {}), len(keyed.copy()))
    method = weakref.WeakMethod(things[1].method, lambda r: print("method gone"))
    print(method()())
    things.clear()
    gc.collect()
    print(list(members), len(keyed), len(valued), method())


def finalizers():
    thing = Thing()
    called, dropped, detached = (weakref.finalize(thing, print, word) for word in ("called", "dropped", "detached"))
    called(), called()
    print(called.alive, dropped.alive, detached.detach()[2], detached.peek())
    del thing
    gc.collect()
    print(dropped.alive)


def del_comes_first():
    saved = []

    class Phoenix:
        def __del__(self):
            print("__del__ sees", reference() is self)
            saved.append(self)

    bird = Phoenix()
    reference = weakref.ref(bird, lambda r: print("callback"))
    del bird
    gc.collect()
    print(reference() is saved[0], gc.is_finalized(saved[0]))
    saved.clear()
    gc.collect()
    print(reference())


for test in references, kinds, proxies, containers, finalizers, del_comes_first:
    test()
