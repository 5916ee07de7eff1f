# NaNs keep their payloads, and the error functions have the C library's digits.
import math, struct

for code, bits in [
    ("d", "7ff0000000000001"), ("d", "7ff8000000000001"), ("d", "fff8000000000123"), ("d", "fff8000000000000"),
    ("f", "7fa00001"), ("f", "7fc12345"), ("f", "ffc00000"), ("e", "7e55"), ("e", "7d00"),
]:
    print(struct.pack(">" + code, *struct.unpack(">" + code, bytes.fromhex(bits))).hex())
print(struct.pack(">dfe", float("nan"), math.nan, -float("nan")).hex())
for x in 0.1, 0.5, 1, 1.25, 1.5, 2, 2.5, 3, 5, 27, 30, math.inf:
    print(math.erf(x), math.erf(-x), math.erfc(x), math.erfc(-x))
