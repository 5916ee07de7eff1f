# Loops over ranges with any step, and over bytes, need no iterator.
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
