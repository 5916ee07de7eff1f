import gc
import gzip
import io


class Sink(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        print("wrote", bytes(data))
        return len(data)

    def close(self):
        print("closed")
        super().close()


def dropped():
    out = io.TextIOWrapper(io.BufferedWriter(Sink()))
    out.write("text")


def detached():
    memory = io.BytesIO()
    io.TextIOWrapper(memory).detach()
    gc.collect()
    print(memory.closed)
    io.BufferedReader(memory)
    print(memory.closed)


def own_del():
    class Noisy(io.BufferedWriter):
        def __del__(self):
            print("__del__ after close")

    stream = Noisy(io.BytesIO())
    stream.close()


def compressed():
    memory = io.BytesIO()
    gzip.open(memory, "wt").write("whole")
    gc.collect()
    print(gzip.decompress(memory.getvalue()))


for test in dropped, detached, own_del, compressed:
    test()
    print("after", test.__name__)
