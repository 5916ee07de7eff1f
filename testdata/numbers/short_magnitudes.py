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

MODULUS = 2**255 - 19


def chains(a, b, c):
    """A result that only the next operator reads is never allocated; one that is kept must be."""
    a |= a << 70
    kept = a * b
    return a * b % MODULUS, (a ^ b) * c & 2**64 - 1, 2 * a * b * 121665 // c, c - a * b, a, kept + c, kept, (a + b) * 1 + 0


for MODULUS in MODULUS, -(3**50), 7, 2.0**70, 0:
    results = []
    for a in 3, -(2**63), 3**150, -(7**100):
        for b in 0, 2**64, 5**60:
            for c in 1, -(2**70), 1 << 270000:
                try:
                    results.append(chains(a, b, c))
                except ArithmeticError as error:
                    results.append((len(type(error).__name__),))
    print(hash(tuple(results)))
