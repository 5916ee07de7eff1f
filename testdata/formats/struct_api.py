import struct


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


for format, values in [
    ("<bHiQ?", (-1, 65535, -2, 2**64 - 1, "yes")),
    ("!2h3sxc4p", (1, -2, b"abcd", b"z", b"hello")),
    ("@bl0q", (1, 2)),
    (">efd", (0.1, 0.1, 0.1)),
    ("<5e", (65504, 6e-8, -0.0, float("inf"), float("nan"))),
    ("<FD", (1 + 2j, 3)),
]:
    data = struct.pack(format, *values)
    print(data.hex(), struct.calcsize(format), struct.unpack(format, data))
for args in ("z",), ("3",), ("i",), ("i", "a"), ("b", 128), ("Q", -1), ("f", 1e300), ("e", 65520.0), ("s", "a"):
    attempt(struct.pack, *args)
pair = struct.Struct(">BH")
buffer = bytearray(6)
pair.pack_into(buffer, -3, 1, 2)
struct.pack_into("B", memoryview(buffer), 1, 9)
print(pair, pair.size, pair.format, pair.unpack_from(buffer, offset=3), list(pair.iter_unpack(buffer)))
attempt(pair.unpack, b"")
attempt(pair.unpack_from, buffer, 4)
attempt(pair.pack_into, b"abc", 0, 1, 2)
