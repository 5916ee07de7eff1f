import collections, decimal, functools, io, re, struct, types

N = range(10_000)
FEW = range(20)


def big():
    return "x" * 100_000


class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y


class Slotted:
    __slots__ = "x", "y"

    def __init__(self, x, y):
        self.x, self.y = x, y


def adder(n):
    return lambda x: x + n


def counter(payload=None):
    n = 0

    def step():
        nonlocal n
        n += 1
        return payload

    return step


def started(n):
    def run():
        a, b = n, n + 1
        yield a
        yield b

    g = run()
    next(g)
    return g


def outgrown():
    items = [big()]
    items.append(0)
    items[0] = None
    return items


def caught(i):
    try:
        raise ValueError(i)
    except ValueError as e:
        return e


def cached_method():
    payload = big()

    class Holder:
        def __init__(self):
            self.size = len(payload)

        def method(self):
            return payload

    space = {}
    exec("def call(c): c().method()", space)
    for _ in range(5):
        space["call"](Holder)
    return space["call"]


def released_match():
    view = memoryview(bytearray(100_000))[-1:]
    match = re.match(b"", view)
    view.release()
    return match


re.match(b"", b""), decimal.Decimal(1) + 1

# each line builds one heap
lists = [[i, i, i] for i in N]
grown_lists = [list(map(abs, range(i % 20))) for i in N]
tuples = [(i, i) for i in N]
dicts = [{"a": i, "b": i} for i in N]
one_dict = {i: i for i in range(100_000)}
sets = [{i, -i} for i in N]
short_strings = [str(i) for i in range(50_000)]
long_strings = [str(i) * 40 for i in N]
short_bytes = [b"%d" % i for i in range(50_000)]
big_ints = [i << 100 for i in range(50_000)]
instances = [Point(i, i) for i in range(30_000)]
slotted = [Slotted(i, i) for i in range(30_000)]
instances_with_dicts = [p for i in N if vars(p := Point(i, i))]
closures = [adder(i) for i in range(50_000)]
closures_with_cells = [counter() for i in range(30_000)]
generators = [started(i) for i in N]
exceptions = [caught(i) for i in N]
classes = [type("C", (Point,), {}) for i in range(1000)]
functions = [eval("lambda x: x + %d" % i) for i in range(1000)]
deques = [collections.deque([i]) for i in N]
decimals = [decimal.Decimal(i) for i in range(30_000)]
partials = [functools.partial(max, i) for i in N]
matches = [re.match(b"", b"") for i in N]
streams = [io.StringIO("abc") for i in N]
outgrown_lists = [outgrown() for i in FEW]
host_cells = [[c for c in counter(big()).__closure__ if c.cell_contents == 0] for i in FEW]
constants = [eval(repr("y" * 100) + ", b'z' #" + big()) for i in FEW]
code_names = [adder.__code__.replace(co_name=big()) for i in FEW]
method_caches = [cached_method() for i in FEW]
views = [released_match() for i in FEW]
