import zlib


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


data = b"".join(b"%d," % (i * i) for i in range(12000))
print(zlib.crc32(data), zlib.adler32(data[9:], zlib.adler32(data[:9])), zlib.adler32(b""))
print(zlib.decompress(bytes.fromhex("1f8b0800000000000003cb48cdc9c957c84090008088f9e511000000"), 47))
for wbits in 15, -15, 31:
    packer = zlib.compressobj(6, zlib.DEFLATED, wbits)
    head = packer.compress(data[:50]) + packer.flush(zlib.Z_SYNC_FLUSH)
    rest = packer.compress(data[50:]) + packer.flush()
    unpacker = zlib.decompressobj(wbits)
    print(zlib.decompress(head + rest, wbits) == data, unpacker.decompress(head) == data[:50], unpacker.eof)
    rest += b"extra"
    pieces = [unpacker.decompress(rest[i : i + 999]) for i in range(0, len(rest), 999)]
    print(b"".join(pieces) == data[50:], unpacker.eof, unpacker.unused_data)
unpacker, tail, pieces = zlib.decompressobj(), zlib.compress(data), []
while tail:
    pieces.append(unpacker.decompress(tail, 1000))
    tail = unpacker.unconsumed_tail
print(max(map(len, pieces)), b"".join(pieces) + unpacker.flush() == data, unpacker.eof)
packer = zlib.compressobj(zdict=b"hello")
print(zlib.decompressobj(zdict=b"hello").decompress(packer.compress(b"hello hello") + packer.flush()))
for broken in b"", b"ab", zlib.compress(b"a")[:-1], zlib.compress(b"a")[:-1] + b"x":
    attempt(zlib.decompress, broken)
attempt(zlib.compress, b"", 10)
