# Streams that are made twice, wrap themselves, or sit on a stream of the script's.
import abc, array, codecs, copy, io, pickle


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


class Raw(io.RawIOBase):
    def __init__(self):
        self.data, self.moves, self.full = io.BytesIO(bytes(range(200))), [], False

    def readable(self): return True
    def writable(self): return True
    def seekable(self): return True
    def tell(self): return self.data.tell()
    def readinto(self, buffer): return self.data.readinto(buffer)

    def write(self, data):
        if self.full:
            raise OSError(28, "full")
        return self.data.write(data)

    def seek(self, offset, whence=0):
        self.moves.append((offset, whence))
        return self.data.seek(offset, whence)


raw = Raw()
reader = io.BufferedReader(raw, 50)
print(reader.read(10)[-1], reader.seek(5, 1), reader.read(1), reader.seek(2), reader.read(1), reader.seek(-1, 1), raw.moves)
print(reader.seek(120), reader.read1(2), raw.tell(), reader.seek(-1, 2), reader.read())
raw = Raw()
both = io.BufferedRandom(raw, 50)
print(both.read(9)[-1], both.seek(3), both.write(b"XY"), both.read(1), both.flush(), raw.tell(), raw.data.getvalue()[:7])
raw = Raw()
writer = io.BufferedWriter(raw)
raw.full = writer.write(b"again")
show(writer.flush)
raw.full = False
print(writer.flush(), raw.data.getvalue()[:6])

with open("one", "w") as one, open("two", "w") as two:
    one.write("1"), two.write("2")
file = io.FileIO("one")
file.__init__("two")
print(file.read(), file.name, file.close())


class Duck:
    def read(self, size=-1): ...


class Abstract(io.TextIOBase):
    @abc.abstractmethod
    def more(self): ...


print(io.RawIOBase.register(Duck), isinstance(Duck(), io.IOBase), isinstance(Duck(), io.Reader), isinstance(Duck(), io.Writer))
for stream in io.BytesIO(), io.StringIO(), file, reader:
    print([isinstance(stream, base) for base in (io.IOBase, io.RawIOBase, io.BufferedIOBase, io.TextIOBase)])
print(Abstract.__abstractmethods__)
pair = io.BufferedRWPair(io.BytesIO(b"a\nb"), out := io.BytesIO())
print(pair.readline(), pair.write(b"w"), pair.flush(), out.getvalue(), pair.read(), pair.seekable(), pair.close(), pair.closed)
decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")(), True)
show(lambda: [(decoder.decode(piece), decoder.getstate(), decoder.newlines) for piece in (b"a\r", b"\n\xc3", b"\xa9\r", b"b\n")])


class Labelled(io.StringIO):
    def __init__(self, label):
        super().__init__("a\nb\n", "\r\n")
        self.label = label


original = Labelled("x")
original.readline()
twin = pickle.loads(pickle.dumps(original))
print(original.__getstate__(), twin.label, ascii(twin.read()), copy.copy(io.BytesIO(b"ab")).__getstate__())
numbers = array.array("H", [1, 2])
with open("one", "w+b") as file:
    print(file.write(numbers), io.BytesIO(numbers).getvalue(), file.seek(1), file.readinto(numbers), numbers)
