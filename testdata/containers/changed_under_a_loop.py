# A loop over a table whose keys are replaced under it sees every key that was there, or raises.
import collections

def skips(make, walk, replace, n):
    table, seen = make(f"K{i}" for i in range(n)), set()
    try:
        for key in walk(table):
            seen.add(key)
            replace(table, key)
    except RuntimeError:
        return False
    return not seen.issuperset(f"K{i}" for i in range(n))

def rename(d, key):
    d[key + "x"] = d.pop(key)

def refill(d, key):
    items = list(d.items())
    d.clear()
    d.update(items[1:] + items[:1])

def rename_element(s, key):
    s.remove(key)
    s.add(key + "x" if len(key) < 6 else key)

def pairs(cls):
    return lambda keys: cls({key: key for key in keys})

def with_gaps(keys):
    d = dict.fromkeys(range(5)) | {key: key for key in keys}
    for i in range(5):
        del d[i]
    return d

walks = [
    lambda d: d, iter, lambda d: d.keys(), lambda d: d.values(), lambda d: (k for k, _ in d.items()),
    lambda d: map(str, d), reversed, lambda d: reversed(d.values()),
]
sizes = [1, 2, 3, 4, 5, 8, 9, 16, 21]
for make in pairs(dict), pairs(collections.OrderedDict), pairs(collections.Counter), with_gaps:
    print([sum(skips(make, walk, rename, n) for n in sizes) for walk in walks])
print([sum(skips(pairs(dict), walk, refill, n) for n in sizes) for walk in walks])
print([sum(skips(set, walk, rename_element, n) for n in sizes) for walk in walks[:2]])

# What moves no key that is still to come goes through.
for n in sizes:
    d, seen = dict.fromkeys(range(n)), []
    for key in d:
        d["scratch"] = d[key] = 1
        del d["scratch"]
        seen.append(key)
    assert seen == list(range(n))
    d = dict.fromkeys(range(n))
    for key in reversed(d):
        d[str(key)] = d.pop(key)
    assert list(d) == [str(i) for i in reversed(range(n))]
print("done")
