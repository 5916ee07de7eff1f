# A tuple that is only looked up is not built, which no script can tell.
from collections import Counter, OrderedDict, defaultdict


class Twin:
    """Equal to a tuple, and keeps what it is compared with."""

    seen = []

    def __init__(self, items):
        self.items = items

    def __hash__(self):
        return hash(self.items)

    def __eq__(self, other):
        self.seen.append(other)
        return self.items == other


class Loud(dict):
    def __getitem__(self, key):
        return "loud", key

    def get(self, key, default=None):
        return "get", key


def read(table, a, b):
    try:
        item = table[a, b]
    except (KeyError, TypeError) as e:
        item = type(e).__name__, isinstance(e, KeyError) and e.args
    return item


def probe(table, a, b):
    if (a, b) in table:
        return "in"
    if (b, a) not in table:
        return "neither"
    return "reversed"


def fetch(table, a, b):
    return table.get((a, b)), table.get((a, b), "default"), table.get((a, b), a)


def write(table, a, b):
    table[a, b] = "written"


def keep(table, a, b):
    key = (a, b)
    if key in table:
        return key
    return "no", key


def add(table, a, b):
    return table.add((a, b))


KEYS = [(1, 2), (2, 1), (1.0, 2), (True, 2), (-1, 0), (-2, 0), ("a", 2**62), ("ab"[:1], 2**62), (7, 7), (None, 1)]
for size in (0, 40):
    base = {(1, 2): "x", (-1, 0): "y", ("a", 2**62): "z", Twin((7, 7)): "twin"} | {(i, 99): i for i in range(size)}
    for table in (dict(base), defaultdict(list, base), Counter(base), OrderedDict(base), Loud(base)):
        for a, b in KEYS:
            print(read(table, a, b), probe(table, a, b), fetch(table, a, b), keep(table, a, b), end="; ")
            write(table, a, b)
        print(len(table), [key for key, v in table.items() if v == "written" and type(key) is tuple])
    for table in (set(base), frozenset(base), list(base)):
        print([probe(table, a, b) for a, b in KEYS])
    table = set(base)
    print([add(table, a, b) for a, b in KEYS * 2], len(table))
print({key for key in Twin.seen if type(key) is tuple} >= {(7, 7)}, read({}, [], 1), read([], 1, 2))

grid = set()
for i in range(3000):
    add(grid, i % 37, i % 11)
    grid.discard((i % 5, i % 7))
print(len(grid), list(grid)[:8], all(probe(grid, a, b) == "in" for a, b in grid))
