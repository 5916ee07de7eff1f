# What every program of the family Values runs on. It calls the builtins that programs replace by other names.
import builtins
import math
from math import sqrt

TURNS = 14
CALM = 4  # for so many turns each variable keeps its type, so that the caches fill
trace = []
turn = state = 0
size, kind_of, numbers = len, type, range
replaced = {name: getattr(builtins, name) for name in "len abs min max isinstance int float bool type next range sum".split()}


class Int(int): pass
class Float(float): pass
class Str(str): pass
class List(list): pass
class Tuple(tuple): pass
class Failure(ValueError): pass


class Backwards(tuple):
    def __iter__(self): return iter(self[::-1])


class Missing(dict):
    def __missing__(self, key): return "missing"


class Shouting(dict):
    def __getitem__(self, key): return "shouted"
    def __contains__(self, key): return True
    def get(self, key, default=None): return "got"


class Root:
    __slots__ = ()
    def __repr__(self): return "<" + kind_of(self).__name__ + ">"


class Descriptor:
    def __get__(self, instance, owner): return "described", instance, owner.__name__


class Guarded(Descriptor):
    def __set__(self, instance, value): log(("guarded", value))


class Inert(Root):
    pass


class Manager:
    def __init__(self, swallows): self.swallows = swallows
    def __enter__(self): return self.swallows
    def __exit__(self, kind, error, traceback): return log(kind) and self.swallows


class Loud(Manager):
    def __enter__(self): return log("entered")


INTS = (
    0, 1, -1, 2, 3, -3, 7, 10, -10, 63, 64, 255, 1000003, 3037000500, -3037000500,
    0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x100000000, 0x100000001, 0x20000000000000, 0x20000000000001, -0x20000000000001,
    0x4000000000000000, -0x4000000000000000, 0x7FFFFFFFFFFFFFFE, 0x7FFFFFFFFFFFFFFF, -0x7FFFFFFFFFFFFFFF, -0x8000000000000000,
)
BIG = (
    0x8000000000000000, -0x8000000000000001, 0xFFFFFFFFFFFFFFFF, 0x10000000000000000, 0x9E3779B97F4A7C15, 0x30000000000000005,
    0x80000000000000000000000000000000, 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF, 0x100000000000000000000000000000000,
    -0x10000000000000000, 0x123456789ABCDEF0FEDCBA98765432100123456789,
)
FLOATS = (0.0, -0.0, 1.0, -1.0, 0.1, 0.5, 2.0, -2.5, 3.0, 7.0, 1e16, 9007199254740992.0, 9.223372036854775808e18, 1e308, 5e-324, math.inf, -math.inf, math.nan)
COUNTS = (0, 1, 2, 3, 1, 2, -1, -2, 5, 31, 32, 62, 63, 64, 65)
INDEXES = (0, 1, 2, 0, 1, 2, 3, -1, -2, -3, 4, -5, 9)
TEXTS = ("", "a", "b", "ab", "abc", "abd", "a b c", "é", "naïve", "日本語x", "a😀b", "12", "the quick brown fox jumps", "xyé" * 25, "z" * 170, "wide" * 70)
ROWS = ((), (1,), (1, 2), (2, 1), (1, 2), (1, 2, 3), (1, 2, 4), (3, 1, 2), (5, 4, 3, 2, 1, 0), (1.0, 2), ("a", "b"), ((1, 2), (3, 4)), (0, None, "a"), (2, 2, 7, 1) * 5)
PARTS = (0, 1, 2, 0, 1, 2, -1, -2, "a", "b")
PAIRS = (((0, 0), 1), ((0, 1), 2), ((1, 2), 3), ((1, "a"), 4), ((-1, 0), 5), ((2, 1), 6), (1, 7), ("a", 8), ((1, 1), 9), ((2, 0), 0), ((0, 1, 2), 10), (0, 11))
ITEMS = (None, True, False, 0, 1, 2, -7, 1.0, 2.5, 0.0, "", "a", "ab", b"a", (), (1, 2), 0x10000000000000000)


def draw(pool):
    global state
    state = (state * 1103515245 + 12345) & 0x7FFFFFFF
    return pool[(state >> 12) % size(pool)]


def strange(): return turn >= CALM and draw((0, 0, 1))
def instance(): return draw(things) if turn >= CALM and draw((0, 1)) else things[0]
def odd_number(): return draw((True, False, 2.5, 2.0, None, Int(3), Float(1.5), 1 + 2j, things[0]))
def integer(): return (draw(BIG) if draw((0, 1, 1)) else odd_number()) if strange() else draw(INTS)
def wide(): return draw(draw((BIG, BIG, INTS)))
def real(): return (draw(INTS) if draw((0, 1, 1)) else integer()) if strange() else draw(FLOATS)
def index(): return draw((True, None, Int(1), 1.0)) if strange() and draw((0, 1)) else draw(INDEXES)
def text(): return draw((Str("ab"), None, b"ab", ("a", "b"), things[0])) if strange() and draw((0, 1)) else draw(TEXTS)
def part(): return draw((True, 1.0, Int(1), None, Str("a"), (0, 1), [], things[0])) if strange() and draw((0, 1)) else draw(PARTS)
def item(): return draw((things[0], things[1], [], [1, 2], {}, {1: 2}, A)) if strange() else draw(ITEMS)
def mapping(): return (draw((Missing, Shouting, dict)) if strange() else dict)(PAIRS[:draw((0, 3, 8, 12, 12))])
def members(): return (frozenset if strange() and draw((0, 1)) else set)(dict(PAIRS[:draw((0, 3, 8, 12))]))


def sequence():
    if not strange():
        return draw((list, list, tuple))(draw(ROWS))
    if draw((0, 1)):
        return draw((List, Tuple, Backwards))(draw(ROWS))
    return draw(("ab", "aéc", b"ab", bytearray(b"abc"), numbers(3), {1: 2, 3: 4}, set([9, 2]), None, things[0]))


# The name of a variable says what it mostly holds.
SOURCES = {
    "i": integer, "j": integer, "u": wide, "w": wide, "x": real, "y": real, "n": lambda: draw(COUNTS), "k": index, "l": index,
    "s": text, "t": text, "q": sequence, "r": sequence, "d": mapping, "e": members, "g": part, "h": part, "o": instance, "p": instance, "v": item,
}


def log(value):
    trace.append(repr(value))
    return value


def note(error):
    trace.append(kind_of(error).__name__)


def start(seed, *classes):
    global state, things
    state, things = seed, []
    for value in numbers(5):
        cls = draw(classes)
        try:
            things.append(cls(value))
        except (AttributeError, TypeError):
            things.append(object.__new__(cls))


def rows(names):
    """Yield the values of the variables for each turn. Then print a line, and put the builtins back."""
    global turn
    sources = [SOURCES[name] for name in names.split(", ")]
    for turn in numbers(TURNS):
        yield [source() for source in sources]
    print(names, trace)
    trace.clear()
    for name in changed:
        setattr(builtins, name, replaced[name])
        globals().pop(name, None)
    changed.clear()


changed = []


def replace(name, value):
    changed.append(name)
    setattr(builtins, name, value)


def shadow(name, value):
    changed.append(name)
    globals()[name] = value


def impostor(*args, **kwargs): return 3
def pair(first, second): return second, first
def triple(first): return first, 1, 2


def forwarding(function):
    def wrapper(*args, **kwargs): return function(*args, **kwargs)
    return wrapper


def prefixing(function):
    def wrapper(first, *args, **kwargs): return function(first, 0, *args, **kwargs)
    return wrapper


def dropping_keywords(function):
    return lambda *args, **kwargs: function(*args)


def dropping_positions(function):
    return lambda *args, **kwargs: function(5, **kwargs)


def taking_b(function):
    return lambda *args, b=0, **kwargs: (b, function(*args, **kwargs))


def crowd():
    """Return instances of more shapes than one site remembers."""
    made = [Inert() for _ in numbers(15)]
    for count, member in enumerate(made):
        for name in "efghijklmnopqrs"[count:count + count % 4] + "bac":
            setattr(member, name, (name, count))
    return made


def echo(items):
    received = None
    for value in items:
        received = yield value, received
    return received


def relay(items):
    return (yield from echo(items)), (yield from items)


def catching(items):
    try:
        yield from relay(items)
    except Failure as error:
        yield error.args


def deep(items, depth=3):
    return (yield from deep(items, depth - 1) if depth else echo(items))


def nested(items, depth=2):
    if not depth:
        return (yield items[0])
    return (yield from nested(items, depth - 1)), (yield depth), (yield from nested(items[1:] or items, depth - 1))


class Branches:
    def __init__(self, items): self.items = items
    def __iter__(self):
        yield self.items[0]
        if self.items[1:4]:
            yield from Branches(self.items[1:4])


class Pause:
    def __await__(self): return (yield turn)


async def produce(items):
    for value in items:
        yield value, await Pause()


async def gather(items):
    return [value async for value in produce(items)]


async def awaiting(items, depth=2):
    if not depth:
        return await Pause() if items else items[0]
    return await awaiting(items, depth - 1), await awaiting(items[1:], depth - 1)


def finish(coroutine):
    try:
        sent = None
        while True:
            sent = coroutine.send(sent) + 1
    except StopIteration as stop:
        return stop.value


def fail(value):
    if turn % 3 == 0:
        raise (Failure if turn % 2 else KeyError)(value)
    return value
