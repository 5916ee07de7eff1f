# What the C libraries wrote reads back, whole or in pieces, and so does what is written here.
import bz2, gzip, io, lzma
from base64 import b64decode
from compression import lzma as alias

text = b"".join(b"line %d\n" % (i * i) for i in range(300))
code = bytes(range(256)) + b"\xe8\x10\0\0\0\xeb\x48\0\0\x01" * 9
xz = b64decode(
    "/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4AxRAq1dADYaSh8IoCXB3pS6kNmvCIgL4jyvjhpqn4NuIJhqUZTWGZ490dhIbSFGe52fkJLKGYzYXB"
    "CRukWkUpuW0hacyrs3lvd+hjxGiS7O9zjWclufkrnKACW03pDovMjqix7kcy1zuv8gvqBPnCCvMCi5Ff6O4HtYpq8M3H6Evr6wsp6zL4HeiPuG"
    "D4KdNXroUBAeoPPSk+Oj6CvAfKadDlDBW2A86TMC9Bi2jNW8+kbldkfUCMBYLE7T8fPQweeTqMMT6UpgZOc0A2cz3ZJJKNORKcfKI+2r4BdoRS"
    "DaTStZBCb+qExnxBFw1E/Kt3r59teK8b0jrhX8BSeWEA+26ayiTC9yNBF1GAbC8LDMArAHBtTd9ktJi3Jfis+yujO2zYTX8UPMEP7zcvew9oE1"
    "Y+1A0dX5Gb0jN+dxSTeWLEFJdHOs6e8CMNcouxsQav06kV9Uf+hQl6kecf11PDQPuVkZK99LqqyGmlSPle7TqGSHjqnlC/21/ucaV293hDcK1q"
    "cHKSAL8v9ZhT04gNYcg/wW9GPNoprejaYX+mjyaPD4/7UXoSE63CZKS89IaVf+ZLU4Z+70kGaLiRdaCkQbESL7No5/C61d4jJSvMOVsSIOpj+a"
    "vjlOJeOMzdd66kXJRCAs8kwPZ1uoCcfr6T3bCRp8mTp8ZUk7eK77aCds/btthp6bek87D9WlsSI+tjamZKhLNaN1RtApyEWNeDgHBA6MLzRzU7"
    "QJFAxGFjFkor4Br0ouK+OlALyHeOX/IkFZ7xhzH65Jo5N4R5vAp9BXWT89uD4usn30UiwZPnlJdARJ/YhA9f7Iz5nxrZU+W4YEEhPgdh60QgHF"
    "VFG8Ur/BRSMUV5AXoqejJt3RDmLtx1h4wMphMl5zYO8lj3QnrO+1zaeYciKNYNoLJKYIi9DE0AAAAAAAmNmhHYyBaewAAckF0hgAAAuXOqOxxG"
    "f7AgAAAAAEWVo="
)
bzip2 = b64decode(
    "QlpoMTFBWSZTWcLipZcABP5ZAEAQQAB/4AIlUAQ4HtaxLTW2qtgankA1VGgKGmmAAip/tNKko9CAoaaYABpiAlQNLzJxO9/c+fJevmQu2JxXjF"
    "6uGjok4qYtnOipuhLHIkdLFTdLjaLBuFZpCxcLzqUqTSDtivX15LY9oF80xdZgvPZOqumdxMF504sXDtMEvDoxHYrtNLzpgljsO3MOsdSWDptu"
    "3WFjpevNY6vwCIEAIcYERgm7OEpzKRYctNSFQT99X8qgqBUg2J2/hEGt2czOvFsTm4D25VajQytvcqp2pnCuYy7CkFjXJoqg6RTZn1Ar0WT5dy"
    "56eoV5al6HXrq1jYNrGOIhkWe1AnMQnNY00SYiyJIosjKjJfboPUZuEXqHHOXqheZ1r2teEG8mA+cCdcrlbESISz0EYRk4ozQ+c7YBJWRL142+"
    "ZUsda5VFYmxZXiElCCEEoFAlAtnxgXigW5dmvL3eYOIidrEWWCaGGyfIcQdQkh63HFcg0hRXUxh3lp3tzdzOC6BfJGTguhARBxCyK1AvL1ciSk"
    "fUCvRQbAvPdCrBY8FKc+RqKopObJkdKoVWYlBgE0eQ08QzhPKNzr3nwax5igg6s7Yskjs2IIYIrULMaLNYH1lSxTq5UAAGsljizuoNV1+v3ten"
    "23s1Qs+fKazM7u4NVSbNzMGNjT5l4tn7na+e/cn64LzxCF4eajwUg8U6oU5EhFJySE3IvKHMe2SNzZSZZuiaoxwPToME+q+S7n2jU0D1ExcxAl"
    "pWuG448RPS20DNlGb8JYaVuUPYh3W91N2xcd0T5kbSHaaga67bzW5qIy9bxGpgYfdKipOP1b7q2mz4vQ7DVEs1PPUokPcvu3ol0eLDBG21EzMM"
    "khGstdI4HtZGuwlhPN47xJ55LWTeoWvDESBeekJTKJciQikxITciho878+t1nr0dlXtlYZzL9nh5WvB5om1l5R4fAIgQB8AiBAH8BECAPgEQIA"
    "/xdyRThQkMLipZcA=="
)
filtered = b64decode(
    "/Td6WFoAAArh+wyhAwIEAAMBASEBFgAAxWze4uABWQAzXQAAAFJ8nzTqHxJ2dcCi6/sOd0Yb+zBjWufG7JGwOyFllNll6Z3otzmn4FinCmS9db"
    "bDdzcAAMjcdaiDkOUVvCWFJTSMedgKyaFCNUF2a0/+0rehuTUaAAFr2gIAAAA3hCrItunfHAIAAAAAClla"
)
print(alias.decompress(xz + xz) == text * 2, bz2.decompress(bzip2 + b"junk") == text, lzma.decompress(filtered) == code)

for stream, data in (lzma.LZMADecompressor(), xz), (bz2.BZ2Decompressor(), bzip2):
    first = stream.decompress(data[:-40], 7)
    print(first, stream.needs_input, stream.eof)
    print(first + stream.decompress(data[-40:] + b"after") == text, stream.eof, stream.unused_data)
print(len(lzma.LZMADecompressor().decompress(xz[:300])) > 500)

small = [{"id": lzma.FILTER_LZMA1, "dict_size": 4096}]
for format in lzma.FORMAT_ALONE, lzma.FORMAT_RAW:
    packed = lzma.compress(text, format, filters=small)
    print(lzma.decompress(packed, format, filters=small if format == lzma.FORMAT_RAW else None) == text)
print(lzma.compress(b"", preset=0).hex())

for module, options in (gzip, {}), (bz2, {"compresslevel": 1}), (lzma, {"preset": 0}):
    file = io.BytesIO()
    for part in "one\n", "twö\n":
        with module.open(file, "at", encoding="utf-8", **options) as out:
            out.write(part)
    data = file.getvalue()
    with module.open(io.BytesIO(data + bytes(8 if module is gzip else 0))) as reader:
        print(list(reader), reader.seek(2), reader.read(3), reader.tell(), reader.mode)
    for bad in data[:-3], b"plain text, not compressed":
        try:
            module.open(io.BytesIO(bad)).read()
        except (EOFError, OSError, lzma.LZMAError) as error:
            print(type(error).__name__, error)

with gzip.GzipFile("folder/name.txt.gz", "wb", fileobj=(file := io.BytesIO()), mtime=7) as out:
    out.write(b"data")
print(file.getvalue()[:19], file.getvalue()[-8:])
try:
    gzip.decompress(file.getvalue()[:-8] + bytes(8))
except gzip.BadGzipFile as error:
    print(str(error)[:16])
