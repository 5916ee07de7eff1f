# Dicts of many sizes and kinds of key, and a random few operations on each.
import collections, copy, json, random


class Key:
    def __init__(self, n): self.n = n
    def __hash__(self): return self.n % 3
    def __eq__(self, other): return getattr(other, "n", other) == self.n
    def __repr__(self): return f"Key({self.n})"


class Plain:
    def __repr__(self): return "Plain"


class Text(str): pass


PLAIN = [Plain() for _ in range(40)]
KINDS = [
    lambda n: f"k{n}", lambda n: n, lambda n: (n, f"k{n}"), lambda n: n * (2**61 - 1), Key, PLAIN.__getitem__, lambda n: Text(f"k{n}"),
    lambda n: float(n), lambda n: "long" * 100 + str(n), lambda n: frozenset([n]),
]
OPERATIONS = [
    "d.get(k)", "d[k]", "k in d", "d.get(k, []).append(1)", "d.__setitem__(k, [k])", "d.setdefault(k, [0])", "d.pop(k, None)", "d.popitem()",
    "len(d)", "list(d.items())", "list(reversed(d))", "d == twin", "twin == d", "d.copy()", "{**d}", "d | {k: [2]}", "d.update({k: [3]})", "d.clear()",
    "next(cursor, None)", "next(loop, None)", "d.keys() & {k}", "repr(d)", "copy.deepcopy(d) == d", "json.dumps(d, default=repr)", "dict(**d)",
    "sum(k in d for _ in range(900))", "[d.__setitem__(f'new{n}', [n]) for n in range(12)]", "set(d) == set(twin)", "eval('k1', d)",
    "[d.__setitem__(f'{key}+', d.pop(key)) for key in d]",
]
WEIGHTS = [12] * 6 + [1] * (len(OPERATIONS) - 6)


def make():
    kinds = random.sample(KINDS, random.choice([1, 1, 2]))
    d = random.choice([dict, dict, collections.OrderedDict, lambda: collections.defaultdict(list)])()
    for n in range(random.choice([0, 1, 5, 9, 30])):
        d[random.choice(kinds)(n)] = [n]
    for k in list(d)[::random.choice([2, 7, 100])][1:]:
        del d[k]
    names = {"d": d, "twin": dict(d), "kinds": kinds, "cursor": iter(d.items()), "loop": (k for k in d), "copy": copy, "json": json}
    next(names["cursor"], None), next(names["loop"], None)
    return names


CASES = [make() for _ in range(600)]


def exercise():
    results = []
    for names in CASES:
        for operation in random.choices(OPERATIONS, WEIGHTS, k=8) + ["repr(d)[:2000]"]:
            names["k"] = random.choice(names["kinds"] + KINDS[:2])(random.randrange(35))
            try:
                results.append(repr(eval(operation, names)))
            except Exception as e:
                results.append(repr(e))
            names["d"].pop("__builtins__", None) if operation.startswith("eval") else None
    return results
