# Hot calls of every shape, which go wrong or change their ways late.
import contextlib
import functools

N = 10000


def wrapped(f):
    @functools.wraps(f)
    def wrapper(*args, **kwargs):
        return f(*args, **kwargs)
    return wrapper


@wrapped
@wrapped
def weigh(a, b=2, /, c=3, *, d=4):
    return a + 10 * b + 100 * c + 1000 * d


class Fussy:
    def __init__(self, i):
        self.i = i
        if i == N - 1:
            return i

    def __add__(self, other):
        return NotImplemented if self.i == N - 2 else 1

    def __eq__(self, other):
        return NotImplemented if self.i > N - 9 else [self.i] * (self.i % 2)

    def __getitem__(self, at):
        if at > self.i % 3:
            raise IndexError
        return at

    def __enter__(self):
        return self.i

    def __exit__(self, kind, error, traceback):
        return self.i < N - 2


class Keen:
    def __radd__(self, other):
        return 1000


def managed(i):
    with Fussy(i) as n:
        return 1 // (n % 2)
    return 5


@contextlib.contextmanager
def doubling(i):
    try:
        yield 2 * i
    except ZeroDivisionError:
        pass


def by_generator(i):
    with doubling(i) as n:
        return 100 // (n % 7)
    return -1


def overridden(i):
    for _ in range(2):
        try:
            return i
        finally:
            if i % 5 == 0:
                i += 1
            elif i == N - 3:
                raise KeyError(i)


class Pause:
    def __await__(self):
        return (yield 1)


async def leaf(i):
    return await Pause() if i % 1000 == 999 else i


async def branch(i):
    return await leaf(i) + await leaf(i + 1)


def awaited(i):
    coroutine, sent = branch(i), None
    try:
        while True:
            sent = coroutine.send(sent) + 0.5
    except StopIteration as e:
        return e.value


def apply(f, x):
    return f(x)


kept = []


def keeping(f, x):
    kept.append(f)
    return f(x)


def lending(i):
    n = i

    def add(x):
        nonlocal n
        n += x
        return n
    return (keeping if i % 2400 == 2399 else apply)(add, 1) + n


def unpacking(i):
    a, b = (i, 1) if i < N - 3 else [i, 2] if i < N - 2 else (i, 1, 2)
    return a + b


TEMPLATE = """
total = 0
try:
    for i in range(N):
        total += {}
except Exception as e:
    print(type(e).__name__, e, end=" ")
print(i, total)
"""
keen = Keen()
for expression in (
    "weigh(i) + weigh(i, 1, d=i) + weigh(1, d=2, c=i)",
    "weigh(i, c=1) if i < N - 1 else weigh(i, b=1)",
    "Fussy(i).i",
    "Fussy(i) + keen",
    "Fussy(i) + 1",
    "1 if Fussy(i) == 1 else 2 if Fussy(i) != 1 else 3",
    "sum(x for x in Fussy(i))",
    "managed(i)",
    "by_generator(i)",
    "overridden(i)",
    "awaited(i)",
    "lending(i)",
    "unpacking(i)",
    "(apply, keeping, lambda f, x: 0, lambda f, x: 1, lambda f, x: 2, max)[i % 5 if i < N - 1 else 5](abs, -i)",
):
    exec(TEMPLATE.format(expression))
print([f(1) for f in kept[:3]])
