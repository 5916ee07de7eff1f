# Whole-set operations give CPython's elements and, for numbers, its order; counting one need not build it.
import zlib


def numbers(seed):
    while True:
        seed = seed * 48271 % 2147483647
        yield seed


def counts(a, b):
    tests = 0
    if a & b:
        tests += 1
    if not a - b:
        tests += 2
    if a ^ b:
        tests += 4
    kept = a & b or "none"
    return len(a & b), len(a - b), len(a | b), len(a ^ b), tests, len(kept)


def results(a, b):
    merged = set(a)
    merged |= b
    return a & b, a - b, a | b, a ^ b, merged, frozenset(a), set().union(a, b), a.copy()


source = numbers(7)
KINDS = {
    "dense": lambda: next(source) % 150,
    "sparse": lambda: next(source) % 97 * 1024 - 5000,
    "floats": lambda: next(source) % 60 / 4 - 3,
    "pairs": lambda: (next(source) % 9 - 2, next(source) % 9),
    "colliding": lambda: next(source) % 40 * (2**61 - 1),
    "strs": lambda: f"v{next(source) % 90}",
    "mixed": lambda: (f"v{next(source) % 20}", next(source) % 20, float(next(source) % 20))[next(source) % 3],
}
for name, draw in KINDS.items():
    total = 0
    for turn in range(45):
        a = {draw() for _ in range(next(source) % (3 * turn + 2))}
        b = {draw() for _ in range(next(source) % (3 * turn + 2))}
        for _ in range(turn % 3 * 4):
            a.discard(draw())
        if turn % 4 == 1:
            a = frozenset(a)
        made = results(a, b)
        assert counts(a, b)[:4] == tuple(map(len, made[:4]))
        assert all(x in s for s in made for x in s) and (a <= made[2]) and made[2] == made[4] == made[6]
        if name in ("strs", "mixed"):
            made = [sorted(str(x).removesuffix(".0") for x in s) for s in made]
        elif name == "colliding":
            made = [sorted(s) for s in made]
        total = zlib.crc32(repr((made, counts(a, b))).encode(), total)
    print(name, total)

# -1 and -2 hash alike, so these tuples differ in nothing that a table keeps but their addresses.
twins = [({(first, n)}, {(first - 1, n)}) for first in [-1] for n in range(2000)]
print(sum(len(a & b) for a, b in twins), sum(len(list(a - b)) for a, b in twins))


class Loud:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        seen.append(1)
        return True


class Own(set):
    def __and__(self, other):
        return "own"


for a in [{1, 2}] * 3 + [{Loud()}, Own({1})]:
    seen = []
    print(counts(a, {1, 3}), bool(seen))
len = lambda s: type(s).__name__
print(counts({1}, {1}))
