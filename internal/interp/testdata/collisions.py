"""Keys whose hashes collide, and what a script does with tables of them."""

import collections, functools, json, random
from decimal import Decimal
from fractions import Fraction

MODULUS, WORD = 2**61 - 1, 2**64 - 1
Pair = collections.namedtuple("Pair", "x y")


def texts(n, unwanted):
    """Returns texts whose second half cancels what HashText makes of the first, and has none of the unwanted bits."""
    k1, k2 = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93
    start, found, count = (16 * k1 + k2) & WORD, [], 0
    while len(found) < n:
        count += 1
        head = b"%08d" % count
        product = (start ^ int.from_bytes(head, "little")) * k1
        state = ((product >> 64 ^ product & WORD) + (start >> 7)) & WORD
        if not state & unwanted:
            found.append(head + (state >> 32).to_bytes(4, "little") + (state & 0xFFFFFFFF).to_bytes(4, "little"))
    return found


@functools.cache
def colliding(kind, n):
    ints = [i * MODULUS for i in range(n)]
    keys = {
        "str": lambda: [b.decode() for b in texts(n, 0x8080808080808080)],
        "bytes": lambda: texts(n, 0),
        "int": lambda: ints,
        "tuple of ints": lambda: [tuple(-1 - (i >> bit & 1) for bit in range(11)) for i in range(n)],
        "tuple of floats": lambda: [(2.0 ** (61 * (i % 16)), 2.0 ** (-61 * (i // 16 % 16)), 2.0 ** (61 * (i // 256))) for i in range(n)],
        "tuple with a class": lambda: [(int, None, i) for i in ints],
        "named tuple": lambda: [Pair(i, "a") for i in ints],
        "frozenset": lambda: [frozenset({i, "a"}) for i in ints],
        "complex": lambda: [complex(-1000003 * i, i) for i in range(n)],
        "decimal": lambda: [Decimal(i) for i in ints],
    }[kind]()
    assert len({hash(key) for key in keys}) == 1
    return keys


def use(keys):
    d = {key: i for i, key in enumerate(keys)}
    assert list(d) == keys and all(d[key] == i for i, key in enumerate(keys)) and d.copy() == d
    s = set(keys)
    assert len(s) == len(keys) and s == set(d) == s.copy() and s & frozenset(keys) == s and not s - s.copy()
    assert len(collections.Counter(keys)) == len(keys)
    cached = functools.lru_cache(len(keys) // 2)(lambda key: key)
    assert all(cached(key) is key for key in keys)
    if type(keys[0]) is str:
        assert json.loads(json.dumps(d)) == d
    for key in keys:
        d[key] = d.pop(key)
        s.remove(key)
        assert key not in s
    assert list(d) == keys


def compare_with_a_list():
    """Mixes equal keys of many types, with and without fingerprints, and checks each table against a list."""
    rng = random.Random(1)
    forms = [int, int, Decimal, Fraction, lambda n: (n,), lambda n: (Fraction(n),), lambda n: frozenset([n]), lambda n: -n]
    pool = [rng.choice(forms)(rng.randrange(150) * MODULUS + 1) for _ in range(500)]
    pool += [2.0**61, 2**61, Decimal(2**61), complex(2**61), True, 1, 2.0**-61, Decimal(2.0**-61), -(2.0**122), -(2**122)]
    d, s, model = collections.OrderedDict(), set(), []
    for turn in range(3000):
        key, action = rng.choice(pool), rng.random()
        assert (key in d) == (key in s) == (key in model), key
        if action < 0.6:
            d[key] = turn
            s.add(key)
            model += [] if key in model else [key]
        elif action < 0.8 and key in model:
            del d[key]
            s.remove(key)
            model.remove(key)
        elif action < 0.9 and key in model:
            d.move_to_end(key, last=False)
            model.insert(0, model.pop(model.index(key)))
        elif action < 0.92 and model:
            s.remove(d.popitem()[0])
            model.pop()
        elif action > 0.995:
            s = s.copy()
    assert list(d) == model and len(s) == len(model) and all(key in s for key in model)


def meddle_while_comparing():
    class Meddler:
        def __hash__(self):
            return 0

        def __eq__(self, other):
            if actions:
                actions.pop()()
            return False

    for table in dict.fromkeys(colliding("int", 200)), set(colliding("int", 200)):
        actions = [table.clear, getattr(table, "popitem", table.pop)]
        assert Meddler() not in table and not table
