def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


d = dict([("a", 1), "bc"], z=26)
d |= [(1, 2)]
print(d, d | {1.0: 3}, list(reversed(d.items())), d.keys(), d.values(), d.popitem())
print(d.setdefault("a", 5), d.setdefault("n"), d.pop("n"), d.pop("n", 0), d.get("q"), dict.fromkeys("ab", 0))
attempt(d.pop, (1, 2))
attempt({}.popitem)
attempt(dict, [1])
attempt(dict, [(1, 2, 3)])
attempt(dict, 1, 2)
attempt(d.get, [])
attempt(lambda: d | [])
attempt(hash, d)
attempt(hash, d.keys())

a, b = {1: [1], 2: [2], 3: 0}, {2: [2], 1: [1], 3: 1}
print(a.keys() & [1, 5], [1, 5] - a.keys(), a.keys() | {7}, a.keys() ^ {3, 4}, sorted(a.items() ^ b.items()))
print(a.keys() == b.keys(), a.items() == b.items(), a.keys() > {1}, {1} < a.keys(), (1, [1]) in a.items())
print(a.keys().isdisjoint([9]), [2] in a.values(), a.values() == a.values())


def grow():
    for key in a:
        a[key + 10] = 0


def swap():
    for key in b:
        del b[key]
        b[key + 10] = 0


attempt(grow)
attempt(swap)


class Fallback(dict):
    def __missing__(self, key):
        return key * 2


f = Fallback.fromkeys([1])
print(type(f).__name__, f[1], f[4], f.get(4), type(f.copy()), type(f | f))
f[0] = f
print(f, f.values())

view = d.keys().mapping
d["late"] = 1
print(repr(view), view["late"], len(view), "a" in view, view == d, view | {0: 0}, view.get("q", 5))
attempt(lambda: view.__setitem__)
attempt(type(view), [])
