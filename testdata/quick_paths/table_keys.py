# Dicts and sets keep an object's hash where a number has its payload. Every kind of key must come back as it went in.
from collections import namedtuple

Point = namedtuple("Point", "x y")


class Hashed:
    def __init__(self, value): self.value = value
    def __hash__(self): return hash(self.value)
    def __eq__(self, other): return self.value == other
    def __repr__(self): return f"Hashed({self.value!r})"


numbers = [0, 1, -1, -2, 2**61 - 2, 2**61 - 1, 2**61, -(2**61), 2**63 - 1, -(2**63), 2**64, 0.5, -0.5, 5e-324, 1e300, 7.0, float("inf"), None]
for keys in [numbers[i : i + 4] for i in range(0, len(numbers), 3)] + [numbers, numbers + list(range(100, 140))]:
    d, s = dict.fromkeys(keys), set(keys)
    print(list(d) == keys, list(s)[:20], list(s.copy() - {100})[:4])
    for key in keys:
        twins = [key, Hashed(key)] + ([float(key)] if isinstance(key, int) and float(key) == key else [])
        assert all(twin in d and twin in s and (twin, 1) in {(key, 1)} for twin in twins), key
    for key in keys:
        del d[Hashed(key)]
        s.remove(Hashed(key))
    assert not d and not s
print({True: 1, 1.0: 2, 1: 3, False: 4, -0.0: 5}, {1, True}, {0.0, False}, {False, 2}.pop(), 1 in {Hashed(2)})
print([hash(f) for f in (3.0, -1.0, 2.0**61, 2.0**62, -(2.0**61), 1e18, -0.0)])

table = {Point(1, 2): "p", (Point(0, 0), None, True): "nested", ((1, 2), "a"): "inner"}
for _ in range(3):
    origin, pair = (0, 0), Point(1, 2)
    hash(origin), hash(pair)
    print(table[1, 2], table[pair], table[origin, None, 1], table.get((origin, None, False)), table[pair, "a"], (1.0, 2) in table)
print(Point(1, 2) == (1, 2), (1, 3) > Point(1, 2), sorted([Point(2, 1), (1, 5), Point(1, 2)]), min(Point(2, 1), Point(1, 9)))
Point.__eq__ = lambda self, other: False
print(Point(1, 2) in table, Point(1, 2) == Point(1, 2), [Point(1, 2)] == [(1, 2)])
Point.__lt__ = lambda self, other: self.y < other.y
print(sorted([Point(2, 1), Point(1, 2)]))


class Plain: pass


plain = Plain()
print(hash(plain) == object.__hash__(plain), plain in {plain})
Plain.__hash__ = lambda self: 5
print(hash(plain))

s = {1, 2, 3}
s.clear()
s.update([9, 1, 17])
print(s, s.difference({1: 0, 5: 0}), frozenset(s).difference(dict.fromkeys(range(10))), frozenset(s).union([4]))
print([] == (), "a" == b"a", {1} == frozenset({1}), [1, "a"] == [1.0, "a"], [None] == [0], ["a", 2] < ["a", 2.5], [1] * 300 < [1] * 299 + [2])
for size in (0, 1, 11, 12, 13, 33):
    print(len(list(iter(range(size)))), tuple(map(str, range(size)))[-1:], len(dict(zip(range(size), range(99)))))
text, items = "x" * 1000, tuple(range(2000))
print(text + "" is text, "" + text is text, items + () is items, () + items is items)
nest = inner = []
for _ in range(12):
    inner.append(inner := [])
inner += [nest, inner]
print(nest)
