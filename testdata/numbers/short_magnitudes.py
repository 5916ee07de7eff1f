# Ints of a few words, at the edges where a carry or a borrow runs through them and where they become small.
import operator
import zlib

edges = [0, 1, 5] + [(1 << bits) + step for bits in (63, 64, 128, 255, 768) for step in (-1, 0, 1)] + [3**150, 7**100]
edges += [-n for n in edges]


def apply(a, b):
    return a + b, a - b, a * b, a | b, a >> abs(b) % 200, b and a % b, b and a // b, operator.mul(a, b) == a * b


total = 0
for a in edges:
    for b in edges:
        results = apply(a, b)
        assert all(hash(n) == hash(int(str(n))) for n in results[:3])
        total = zlib.crc32(repr(results).encode(), total)
print(total, -(2**63) - 1 + 1, [hash(n) for n in (-1, -2, 2**61 - 2, 2**61 - 1, 1 - 2**61, -(2**61), -(2**63))])
