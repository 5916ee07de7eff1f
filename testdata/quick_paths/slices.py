# Slices that are used at once, and the short paths of str's methods.
import zlib

bounds = [None, 0, 1, 3, 9, -1, -2, -9, True, 2**70]
for items in [0, 1, 2, 3, 4, 5], (0, 1, 2), "aé東bc", []:
    parts = [(items[a:b], items[a:b:-1], items[a:b:2]) for a in bounds for b in bounds]
    print(zlib.crc32(repr(parts).encode()))
items = list(range(6))
items[:3] = items[2::-1]
items[4:] = (9, 8)
items[:] = items
items[1:2] += [7]
items[:2] = "xyz"
print(items)
wide = "é" * 20 + "ab" * 15
print([wide[i] for i in (0, 19, 20, 33, 49)], (wide * 3)[95:105])
for s in "", "a", "aa", "ab", " é\u2003", "\x85a b\xa0c ", "…,ß, ΑΣ ", ",a,,b,":
    print(ascii([s.split(), s.split(","), s.strip(), s.strip(", "), s.partition(","), s.upper(), s.lower()]))
    print(ascii([(t, len(t)) for t in (s.replace("a", ""), s.replace("a", "b"), s.replace(",", ""))]))
print([(s.lstrip("é,a"), s.lstrip(",a"), s.rstrip(",a"), s.isdigit()) for s in ("", "a,é,", "12", "1a", "aaa")])


# A slice or a display that is only added or stored is not built, unless an operand proves unusual.
class Odd:
    def __add__(self, other): return ("add", other)
    def __radd__(self, other): return ("radd", other) if not isinstance(other, int) else 2
    def __getitem__(self, key): return [key]
    def __setitem__(self, key, value): print("set", key, value)


def spliced(s, other, i):
    return s[:i] + s[i + 1 :], s[:i] + other[i + 1 : i + 3], s[1:] + other, other + s[i + 1 :]


def extended(s, x):
    before = s
    s += (x, x)
    s += before[:1]
    return s + type(before)([0])[:0], s is before


def stored(target, source, i):
    target[: i + 1] = source[i::-1]
    target[1 : i + 1] = source[:i]
    return target


def attempt(function, *args):
    try:
        print(function(*args))
    except TypeError as error:
        print(error)


for _ in range(2):
    for s in ([1, 2, 3, 4], (1, "b", 3), "abcd", "aébc", b"abc", []):
        for i in (0, 1, -1, 9, 2**63 - 1):
            attempt(spliced, s, s, i)
        attempt(lambda: (s[1:] + Odd(), Odd() + s[:2], s[:1] + Odd()[1:], s[:1] + s[1 + Odd() and 2 :]))
    attempt(spliced, [1, 2], (3, 4), 0)
    for left in ([1], (1,), (), Odd()):
        attempt(lambda x: left + [x], 5)
        attempt(lambda x: left + (x, left is None), 5)
    print(extended([], 1), extended([7], 2), extended((7,), 3))
    for i in (0, 2, 17, 30):
        row = list(range(20))
        print(stored(row, row, i), stored([0] * 4, tuple(row), i), stored([0] * 3, "abc", i))
    stored(Odd(), [1, 2, 3], 1)
