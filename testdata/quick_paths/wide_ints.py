# Arithmetic on either side of 64 and 128 bits.
import operator
import zlib

edges = [0, 1, 3, 63, 64, 65, 1000003, 2**32]
edges += [2**bits + delta for bits in (63, 64, 127, 128) for delta in (-1, 0, 1)] + [0xCBF29CE484222325 * 12345]
edges += [-n for n in edges[1::3]]
for name in "add sub mul floordiv mod and_ or_ xor lshift rshift".split():
    results = [
        getattr(operator, name)(x, y)
        for x in edges
        for y in edges
        if (0 <= y < 100 if "shift" in name else y != 0)
    ]
    print(name, zlib.crc32(repr(results).encode()), sum(map(hash, results)))
