def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


from itertools import *


def show(*iterators):
    for it in iterators:
        print(*["".join(x) if isinstance(x, tuple) else x for x in it])


for pool in ("", "a", "abcd"):
    for r in (0, 2, 4, 5):
        show(permutations(pool, r), combinations(pool, r), combinations_with_replacement(pool[:2], r), product(pool[:2], repeat=r))
show(accumulate([1, 2, 3]), accumulate([1, 2], max, initial=2), batched("abcde", 2), pairwise("abc"))
show(chain("ab", [], "c"), chain.from_iterable(["de", "f"]), compress("abc", [1, 0, 1]), islice(cycle("ab"), 5))
show(dropwhile(bool, [1, 0, 2]), takewhile(bool, [1, 0, 2]), filterfalse(None, [1, 0]), starmap(pow, [(2, 3)]))
show(zip_longest("abc", "d", fillvalue="-"), islice(count(2**63 - 2), 3), islice(count(0, 0.5), 1, 6, 2), repeat("x", -1))
print(count(1), count(1, 2.0), repeat(1), repeat(1, 2))
print([(k, len(list(g))) for k, g in groupby("aaAbcc", str.upper)], [list(g) for k, g in list(groupby("ab"))])

source = iter(range(20))
print(list(islice(source, 1, 8, 3)), next(source), list(islice(source, 4, 2)), next(source))
a, b = tee(range(40))
print(sum(islice(a, 30)), next(b), [sum(x) for x in tee(a, 3)], sum(b))
attempt(list, batched("abc", 2, strict=True))
attempt(islice, "a", -1)
attempt(islice, "a", 0, 1, 0)
attempt(combinations, "a", -1)
attempt(count, "a")
