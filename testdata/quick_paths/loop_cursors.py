# Loops over ranges with any step, over bytes and over dicts need no iterator.
from itertools import islice

EDGES = [-(2**31), -(2**30) - 1, -(2**30), -7, -1, 0, 1, 2, 9, 2**30 - 1, 2**30, 2**31 - 1]


def direct(start, stop, step):
    for i in range(start, stop, step):
        yield i


def named(items):
    for i in items:
        yield i


count = 0
for start in EDGES:
    for stop in EDGES:
        for step in filter(None, EDGES):
            want = list(islice(range(start, stop, step), 20))
            assert list(islice(direct(start, stop, step), 20)) == want == list(islice(named(range(start, stop, step)), 20))
            count += len(want)
print(count, list(direct(10, 0, -3)), list(direct(True, 4, 2)), list(named(b"a\xff")), list(named(b"")))
try:
    list(direct(0, 1, 0))
except ValueError as e:
    print(e)


def changing(view, change):
    table, seen = dict.fromkeys("abcdefghijk", 0), []
    del table["b"]
    try:
        for item in view(table):
            seen.append(item)
            change(table, len(seen))
    except RuntimeError as e:
        seen.append(str(e))
    return seen[-2:]


def replace(table, n):
    if n == 3:
        del table["a"]
        table["z"] = 1


for view in (lambda d: d, dict.keys, dict.values, dict.items):
    print([changing(view, change) for change in (lambda d, n: d.update(k=n), lambda d, n: d.popitem(), lambda d, n: d.clear(), replace)])
table = {1: (2, 3), 4: (5, 6)}
lazy = (key for key in table), ((a, b) for a, b in table.items()), (a + b for a, b in table.values())
print([next(g) for g in lazy], [list(g) for g in lazy], list(named(table)), list(named(table.items())), len(table))
late = (key for key in table)
table[7] = 8
try:
    next(late)
except RuntimeError as e:
    print(e)
print(sum(1 for _ in dict.fromkeys(range(600)).values()))

recent = {}
for i in range(1000):
    recent[i % 43, i] = i
    if len(recent) > 5 + i // 100 * 3:
        del recent[next(iter(recent))]
    assert all(recent[key] == v for key, v in list(recent.items()))
print(list(recent.values())[:4], len(recent), list(recent.keys())[-1])
for source in (range(3000), range(9000, 0, -7), list(range(1000)) * 3):
    built = {n % 2500: n for n in source}
    print(len(built), sum(built.values()), list(built)[-2:], [built.get(n) for n in (1, -1)], [built.get(n, 0) for n in (1, -1)])
