def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


big = 10**20
top = 2**63 - 1
for r in (range(5), range(10, 0, -3), range(3, 3), range(big, big + 9, 4), range(top - 2, top), range(top, -top, -top - 1)):
    print(r, len(r), list(r), list(reversed(r)), r[::-1], r[1:], bool(r), [r.index(x) for x in r])
r = range(-big, big, 3)
print(r[-1], r[big // 2], 2 in r, 3 in r, r.count(2), next(reversed(r)), r[5:8])
print(range(0) == range(4, 2), range(1, 2, 5) == range(1, 2), hash(range(0, 3, 2)) == hash(range(0, 4, 2)), 2.0 in range(3))
attempt(len, r)
attempt(len, range(-top, top))
attempt(range, 1, 2, 0)
attempt(range, 1.0)
attempt(range)
attempt(range(3).__getitem__, 3)
attempt(range(3).index, 3)
print(slice(3), slice(1, 2) < slice(1, 3), slice(None, None, -1).indices(big), {slice(1): 2}[slice(1)])
attempt(slice(1).indices, -1)
attempt(slice("a").indices, 1)
