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
