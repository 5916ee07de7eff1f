# A template whose copies describe all that they can reach, and then change as much of it as they can.
import abc, array, collections, dataclasses, datetime, decimal, enum, functools, gc, hashlib, io, itertools, json, os
import random, re, sys, threading, types, weakref


class Colour(enum.Enum):
    RED = 1


@dataclasses.dataclass
class Point:
    x: int
    tags: list = dataclasses.field(default_factory=list)


class Slotted(abc.ABC):
    __slots__ = ("a", "__weakref__")


def counter(n=0):
    def bump():
        nonlocal n
        n += 1
        return n
    return bump


def guarded():
    try:
        yield from range(100)
    finally:
        pass


@functools.lru_cache
def cached(n):
    return [n]


bump, paused, counting, digest, text = counter(), guarded(), itertools.count(), hashlib.sha256(b"x"), io.StringIO("a\nb\n")
slotted, fixed, lock, pattern = Slotted(), random.Random(1), threading.Lock(), re.compile(r"(\w)(\w+)")
slotted.a = [Point(1), {1, 2}, frozenset("ab"), bytearray(b"ab"), collections.deque([1]), array.array("i", [1]), weakref.ref(slotted)]
long_text, pair, amount = "é" * 500, ("a", (1, 2.5, 10**30)), decimal.Decimal("1.5")
next(paused), cached(1)
with open("/tmp/file", "w") as file:
    file.write("start")


def use(n):
    """Has an effect on each stateful object, and returns what shows that none has had one before."""
    found = [
        bump(), next(paused), next(counting), digest.hexdigest(), text.readline(), fixed.random(), lock.acquire(False), cached(1)[:],
        pattern.sub(r"\2\1", "ab cd"), long_text[400], hash(pair), hash(amount), str(amount / 7), double(1), open("/tmp/file").read(),
        repr(slotted.a[:6]), issubclass(int, Slotted), len(Point.__subclasses__()), json.dumps({"a": [1]}), Colour(1).name, dict(os.environ),
        id(pair), str(datetime.date(2000, 1, 1)), sum(i * i for i in range(3000)),
    ]
    digest.update(b"%d" % n), cached(1).append(n), Slotted.register(int), open("/tmp/file", "a").write(str(n))
    decimal.getcontext().prec, os.environ["N"], use.sub = 2, str(n), type("Sub", (Point,), {})
    gc.collect()
    return found


def reachable():
    seen, pending = {}, [sys.modules]
    while pending:
        it = pending.pop()
        if id(it) in seen or isinstance(it, (str, int, float)):
            continue
        seen[id(it)] = it
        if isinstance(it, dict):
            pending += it.values()
        elif isinstance(it, (list, tuple, collections.deque)):
            pending += it
        elif isinstance(it, types.FunctionType):
            pending += it.__closure__ or ()
        elif isinstance(it, (type, types.ModuleType, Point, Colour)):
            pending += vars(it).values()
    return list(seen.values())


def visit(n):
    found = use(n)
    everything = reachable()
    found += [len(everything), sum(len(it) for it in everything if type(it) in (dict, list, set, bytearray))]
    found.append(sum("mark" in vars(it) for it in everything if isinstance(it, (type, types.ModuleType, types.FunctionType))))
    report, function, cell = repr(found), types.FunctionType, types.CellType
    for it in everything:
        if type(it) in (list, bytearray):
            it.append(n)
        elif type(it) is set:
            it.add(n)
        elif type(it) is dict:
            it[n] = n
        elif type(it) is not cell:
            try:
                it.mark = n
            except (AttributeError, TypeError):
                pass
        if type(it) is function:
            it.__doc__ = n
    return report
