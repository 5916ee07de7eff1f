# Adapters that hand on two values without their tuple, and batches on both sides of the short size.
import operator
from collections import Counter
from itertools import accumulate, batched, combinations, pairwise, product, starmap

print([a + b for a, b in product("ab", "cd")], [a + b for a, b in combinations("abcd", 2)])
print([a for a, b in product("ab", "")], [a for a, b in combinations("a", 2)], dict(product("ab", repeat=2)))
pairs = product("ab", "cd")
for a, b in pairs:
    print(a, b, next(pairs))
for source in pairwise([3, 1, 2]), zip([1, 2], [2, 2, 2]), enumerate([5, 0]), combinations([2, 1, 3], 2):
    print(list(starmap(operator.lt, source)))
try:
    list(starmap(operator.add, zip([1], [1, 2], strict=True)))
except ValueError as error:
    print(error)
print(list(starmap(max, zip([1], [2], [3]))), list(map(operator.mul, [2**62, 1.5, "a"], [4, 2, 2])))
for size in 1, 5, 16, 17:
    print([len(batch) for batch in batched(iter(range(34)), size)][-3:], next(batched("abc", size)))
    strict = batched(range(size + 1), size, strict=True)
    try:
        print(list(strict))
    except ValueError as error:
        print(error, list(strict))
print(list(accumulate([2**62 - 1, 2**62 - 1, 2**62, -5, True])))
counts = Counter({"big": 2**63 - 1, "real": 0.5, "flag": True})
counts.update(["big", "real", "flag", "new", "new", (1, (-1, 2)), (1, (-1, 2))])
print(counts, counts[1, (-1.0, 2)])
