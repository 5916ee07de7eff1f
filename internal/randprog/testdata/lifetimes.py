# What every program of the family Lifetimes runs on. Each object that has clean-up gets the next number,
# and prints it when that runs. step() prints a line after each statement, so the output says when.
import functools
import gc
from itertools import chain, islice, takewhile

made = 0
finalised = set()
shelf = []
table = {}
held = None


def number():
    global made
    made += 1
    return made


def finalise(n):
    assert n not in finalised
    finalised.add(n)
    print("end", n)


def step():
    print("step")


class Handle:
    def __init__(self, inner=None):
        self.n, self.inner = number(), inner

    def __del__(self):
        finalise(self.n)

    def __iter__(self):
        return numbered(number())

    def itself(self):
        return self

    def shelve(self):
        shelf.append(self)

    @property
    def rows(self):
        return rows()


class Child(Handle):
    def __init__(self, inner=None):
        super().__init__(inner)


class Box:
    def __init__(self, inner=None):
        self.inner = inner

    def __iter__(self):
        yield from rows()


box = Box()


def numbered(n):
    try:
        yield from range(50)
    finally:
        finalise(n)


def rows():
    return numbered(number())


def relay(source):
    for item in source:
        yield item


def guarding(guard):
    yield from range(50)


def wrapped(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


decorated, partial = wrapped(rows), functools.partial(rows)


def started(iterator):
    next(iterator, None)
    return iterator


def use(thing):
    """Whatever a program can still reach must not have been finalised."""
    if isinstance(thing, Handle):
        assert thing.n not in finalised
        use(thing.inner)
    elif isinstance(thing, Box):
        use(thing.inner)
    elif isinstance(thing, (list, tuple)):
        for item in thing:
            use(item)
    elif callable(thing):
        use(thing())
    elif hasattr(thing, "__next__"):
        print("next", next(thing, None) is not None)


def ignore(thing):
    pass


def same(thing):
    return thing


def hold(thing):
    global held
    held = thing


def first(items):
    for item in items:
        return item


def fail(thing):
    raise ValueError


def finish():
    """End with nothing alive, so that the two Pythons need not agree on the order at exit."""
    global held, a, b, c
    held = a = b = c = box.inner = None
    shelf.clear()
    table.clear()
    gc.collect(0)
    step()
