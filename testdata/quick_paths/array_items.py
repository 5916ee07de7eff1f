# Single items of an array, of each type and at the edges of its range.
import copy
from array import array


def attempt(action):
    try:
        return action()
    except (OverflowError, TypeError, IndexError) as e:
        return type(e).__name__


def store(a, v):
    a[-1] = v
    a.append(v)
    return a[1], a.pop()


for code in "bBhHiIlLqQfd":
    a = array(code, [1, 2])
    bits = 8 * a.itemsize
    edges = [0, -1, True, 0.1, None, 2 ** (bits - 1) - 1, 2 ** (bits - 1), -(2 ** (bits - 1)), -(2 ** (bits - 1)) - 1, 2**bits - 1, 2**bits]
    print(code, [attempt(lambda: store(a, v)) for v in edges], len(a), list(a) == a.tolist() == list(copy.copy(a)))
    print([attempt(lambda: a[i]) for i in (0, -2, 2, -3, False, "0", 2**70)], a[:1])


class Doubled(array):
    def __getitem__(self, i):
        return 2 * super().__getitem__(i)


d = Doubled("i", range(3))
d += array("i", [7])
d *= 2
print(d[3], list(d), len(d))

a = array("h", (1, -2))
it = iter(a)
print(next(it), a.append(3), list(it), a.append(4), list(it), type(it).__name__)
print(attempt(lambda: array("B", [1, 256])), array("d", [1, 2.5]), array("i", [True]), array("f", ()))
