import copy
import io
import sys


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


text = io.StringIO("añb\r\nc\rd\n", newline=None)
print(list(text), text.newlines, text.seek(1), text.write("🐍x"), text.seek(9), text.write("z"), repr(text.getvalue()))
print(text.truncate(2), text.tell(), copy.copy(text).getvalue())
text.close()
show(text.read)
show(lambda: io.StringIO().write(b""))

data = io.BytesIO(b"one\ntwo")
target = bytearray(2)
print(data.readline(), data.readinto(target), target, data.seek(2, 2), data.write(b"!"), data.getvalue())

# Each line end and each character falls across a chunk's end at some padding.
for encoding in "utf-8", "utf-16":
    for padding in *range(8186, 8193), *range(4092, 4096):
        source = "x" * padding + "é\r\n🐍\rend"
        for newline in None, "", "\r\n":
            file = io.TextIOWrapper(io.BytesIO(source.encode(encoding)), encoding, newline=newline)
            first, place = file.readline(), file.tell()
            rest = file.read()
            file.seek(place)
            assert file.read() == rest
            assert first + rest == (source if newline is not None else "x" * padding + "é\n🐍\nend")
            assert first.endswith("\n")

show(io.TextIOWrapper(io.BytesIO(b"no mark!"), "utf-16").read)

sink = io.BytesIO()
with io.TextIOWrapper(sink, "utf-8-sig", newline="\r\n") as file:
    print("a", "b", sep="\n", file=file, flush=True)
    print(sink.getvalue())
print(sink.closed)


class Counter(io.RawIOBase):
    left = 3

    def readable(self):
        return True

    def readinto(self, buffer):
        if not self.left:
            return 0
        self.left -= 1
        buffer[:2] = b"%d\n" % self.left
        return 2


print(list(io.TextIOWrapper(io.BufferedReader(Counter()))), Counter().read(), Counter().readable())
show(lambda: io.TextIOBase().write("x"))
print(issubclass(io.UnsupportedOperation, ValueError), isinstance(sys.stdout, io.TextIOBase), sys.stdout.name)
sys.stdout.write("text\n")
sys.stdout.flush()
sys.stdout.buffer.write(b"bytes\n")
sys.stdout.buffer.flush()
show(sys.stdout.read)
