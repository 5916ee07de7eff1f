# Delegation chains, lent closures and tuples returned into unpacking.
import sys, functools, itertools, traceback, contextlib, heapq, re, collections
log = []
def show(*a): print(*a, log); log.clear()
def attempt(f, *a):
    try: return f(*a)
    except BaseException as e: return repr(e), repr(e.__context__), [t.name for t in traceback.extract_tb(e.__traceback__)]
def nest(n, catch=-1, stubborn=-1):
    try:
        got = (yield from nest(n - 1, catch, stubborn)) if n else (yield "leaf")
        log.append((n, got, repr(sys.exception())))
        return n
    except KeyError:
        if n != catch: raise
        yield from nest(1)
        return "caught"
    except GeneratorExit:
        if n == stubborn: yield "no"
        raise
    finally: log.append(n)
def depth(g):
    out = []
    while g: out.append((g.gi_running, g.gi_suspended)); g = g.gi_yieldfrom
    return out
g = nest(4, 2); next(g); show(depth(g), g.throw(KeyError), depth(g), attempt(g.send, 5))
g = nest(4); next(g); show(attempt(g.throw, ValueError(1)), depth(g))
g = nest(4, stubborn=2); next(g); mid = g.gi_yieldfrom.gi_yieldfrom; show(attempt(g.close), depth(g)); show(attempt(mid.close))
g = nest(4); next(g); mid = g.gi_yieldfrom.gi_yieldfrom; show(attempt(mid.send, 1), depth(g)); show(attempt(next, g))
g = nest(4, 1); next(g); mid = g.gi_yieldfrom.gi_yieldfrom; show(mid.throw(KeyError), depth(g)); show(attempt(next, g))
g = nest(4); next(g); g.gi_yieldfrom.gi_yieldfrom.close(); show(attempt(g.send, 3))
g = nest(3); next(g); show(attempt(g.throw, StopIteration(4)))
def reenter(n):
    if n: yield from reenter(n - 1)
    else:
        yield 0
        yield attempt(next, g), attempt(mid.close), g.gi_running, mid.gi_running
g = reenter(3); next(g); mid = g.gi_yieldfrom; show(next(g))
def adopt(x): yield from x
g = nest(2); next(g); a, b = adopt(g), adopt(g.gi_yieldfrom); show(attempt(next, b), attempt(next, a))
def early():
    for x in nest(2): return x
show(early())
def raising():
    for x in nest(2): raise OSError
show(attempt(raising))
def outer():
    for x in nest(1):
        for y in nest(0): yield x, y
g = outer(); next(g); g.close(); show()
def walk(t):
    if isinstance(t, list):
        for c in t: yield from walk(c)
    else: yield t
t = 1
for i in range(300): t = [t, i]
show(sum(walk(t)), list(zip(walk(t), walk(t)))[-1])
kept = []
def keep(*a, key=None): kept.append(key); return []
def lend(n):
    sorted([1], key=lambda x: x + n)
    n += 1
    return n
lend(0); lend(0); sorted = keep; lend(1); lend(10); del sorted; lend(5)
show([k(0) for k in kept], kept[0] is kept[1]); kept.clear()
class Sorter:
    def sort(self, key): self.key = key
def lend2(xs, n):
    for i in range(2): xs.sort(key=lambda x: (x, n, i)); kept.append(getattr(xs, "key", None))
lend2([1], 0); lend2(Sorter(), 1); lend2([1], 0); show([k and k(0) for k in kept]); kept.clear()
def apply(f, x): return f(x)
def user(n):
    def add(x):
        nonlocal n
        n += x
        return n
    return apply(add, 1), apply(add, 2), n
user(0); user(0); old = apply
def apply(f, x): kept.append(f); return f(x)
show(user(5), user(50), [k(1) for k in kept], kept[0] is kept[1], kept[0] is kept[2]); kept.clear()
def apply(f, x): yield f(x)
r = user(7); user(100); show(list(r[0]), list(r[1]))
apply = functools.partial; r = user(7); user(100); show(r[0](), r[1]())
def apply(f, x): raise ValueError(f)
try: user(3)
except ValueError as e: apply = old; user(9); show(e.args[0](1), e.args[0].__name__)
def paused(n):
    sorted([1], key=lambda x: n)
    yield
    n += 1
    yield
    n += 1
sorted = keep; g = paused(1); next(g); a = kept[0](0); next(g); b = kept[0](0); list(g); del sorted; show(a, b, kept[0](0)); kept.clear()
def pair(a, b): return b, a
def guarded(a, b):
    try: return b, a
    finally: log.append("f")
def managed(a, b):
    with contextlib.nullcontext(): return b, a
class Box:
    def __init__(s, a, b): return b, a
class Pairs:
    p = property(lambda s: (1, 2))
    def __getitem__(s, i): return i, i + 1
    def __add__(s, o): return o, s.p
    def __call__(s, a, b): return a, b
def unpackers(f):
    a, b = 1, 2
    for _ in range(3):
        a, b = f(a, b); b, a = f(a, b); a, a = f(a, b)
        t = a, b = f(b + 1, a)
        (a, b), c = f(0, f(a, b))
        a, *b = f(a, b); b = b[0]
        x = [0, 0]; i = 0; i, x[i] = f(5, 1)
        a, b = f(a, b) if a else f(b, a)
        a, b = t or f(1, 2)
    return a, b, c, t, x
for f in pair, guarded, managed, lambda a, b: [b, a], lambda a, b: (a, b, 0), lambda a, b: (a,), Box, Pairs(), functools.partial(pair), functools.cache(pair), pair: show(attempt(unpackers, f))
def specials(o):
    for i in range(4): a, b = o.p; c, d = o[i]; e, (f, g) = o + i
    return a, b, c, d, e, f, g
show(specials(Pairs()))
def keeps():
    a, b = 1, 2
    try: a, b = (lambda: (7, 8, 9))()
    except ValueError: pass
    return a, b
show(keeps())
def mutate():
    xs, out = [1, 2, 3], []
    for i, x in enumerate(xs):
        if i < 2: xs.append(x)
        out.append(x)
    for x in xs: xs.remove(x)
    d = {1: 1}
    try:
        for k, v in d.items(): d[k + 1] = v
    except RuntimeError as e: out.append(str(e))
    s = "a"; t = s; s += "b"; u = s; s += "c"; u += "d"
    return out, xs, s, t, u
show(mutate())
