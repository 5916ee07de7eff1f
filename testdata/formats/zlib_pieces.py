# A decompressor gives all that its input determines, however that is cut.
import random
import zlib

packed = bytes.fromhex("789c4d904b0e03210c43f73dc51c818424c099ba186936bd7e2b55f8b1b38cf127cffdb9da75bf5fcf0fd806b1c1d2536de4b9511717d295be4eb95923c1612330276711449227ec94b67b5085eea445c04e69d3e59043be455ac10eb4038789ef226dd5b1986ad6686cc6103bf69933dbfa718d388e94ffdb7d01a1827a85")
d = zlib.decompressobj()
print([len(d.decompress(packed[i : i + 3])) for i in range(0, len(packed), 3)], d.eof)
d, tail, seen = zlib.decompressobj(), packed + b"more", []
while not d.eof:
    seen.append((len(d.decompress(tail, 61)), len(tail := d.unconsumed_tail)))
print(seen[:-1], d.unused_data)
d = zlib.decompressobj()
head = d.decompress(packed[:40])
twin = d.copy()
print(d.flush(), d.eof, head + twin.decompress(packed[40:]) == zlib.decompress(packed), twin.eof)
for at in 0, 1, 2, 3, 5, 9, 30, len(packed) - 1:
    try:
        zlib.decompress(packed[:at] + bytes([packed[at] ^ 0x36]) + packed[at + 1 :])
    except zlib.error as error:
        print(at, error)

text = b"0123456789" * 50
c = zlib.compressobj(wbits=-15)
first, second = c.compress(text) + c.flush(zlib.Z_FULL_FLUSH), c.compress(text) + c.flush()
print(zlib.decompress(second, -15) == text, zlib.decompress(first + second, -15) == text * 2)
print([zlib.compress(text, level, wbits)[:2].hex() for level in (-1, 0, 1, 5, 9) for wbits in (9, 15)], zlib.compress(b"", 9, 31)[:10].hex())
noise = random.Random(1).randbytes(1000)
for level in 0, 1, 2, 6:
    for wbits in 15, -15, 10:
        c = zlib.compressobj(level, wbits=wbits, zdict=b"hello")
        assert zlib.decompressobj(wbits, zdict=b"hello").decompress(c.compress(noise) + c.flush()) == noise, (level, wbits)
