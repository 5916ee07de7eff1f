# Slices that are stored at another length, deleted or unpacked without being built.
import zlib


def edit(cells, other, i, j, k):
    cells[i:j] = cells[j:k]
    del cells[k:i]
    cells[j:k] = other[i:j]
    cells[i:k] = cells[k::-2]
    del cells[j : j + 1]
    cells[i:i] = other
    del cells[i:k:2]
    try:
        a, b = cells[i : i + 2]
        (c,) = other[j:k]
        cells, d = cells[i:j]
    except ValueError as error:
        return str(error)
    return a, b, c, cells, d


for size in 0, 3, 9, 40:
    total = 0
    for i in range(-3, 6):
        for j in range(-2, 7, 2):
            for k in -1, 1, 5, 30:
                cells = list(range(size + 20))
                del cells[size:]
                outcome = edit(cells, ("a", "b", "c"), i, j, k)
                total = zlib.crc32(repr((outcome, cells)).encode(), total)
    print(size, total)
for text in "abc", "äbc":
    first, second = text[1:3]
    print(first, second)
