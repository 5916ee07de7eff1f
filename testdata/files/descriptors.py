# Descriptors, and the files that are built on them.
import io, os, sys, tempfile


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


fd = os.open("f", os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
twin = os.dup(fd)
print(os.write(fd, b"hello"), os.lseek(twin, 1, os.SEEK_SET), os.read(fd, 2), os.read(twin, 9), os.read(fd, 9))
os.fsync(fd)
os.ftruncate(fd, 4)
os.close(fd)
print(oct(os.fstat(twin).st_mode), os.stat(twin).st_size, os.isatty(twin), os.isatty(999))
for action in os.close, os.dup, os.fstat, os.fdopen:
    show(lambda: action(fd))
show(lambda: os.get_terminal_size(twin))
with open(twin, "r", closefd=False) as file:
    print(file.seek(0), file.read(), file.name == twin == file.fileno())
os.fdopen(twin).close()
show(lambda: os.close(twin))
show(lambda: open("f", closefd=False))
show(lambda: open("f", opener=lambda path, flags: -1))
show(lambda: os.open("f", os.O_RDONLY | os.O_DIRECTORY))
fd = os.open("f", os.O_RDONLY)
show(lambda: os.write(fd, b"x"))
folder = os.open(".", os.O_RDONLY)
os.fsync(folder)
show(lambda: os.read(folder, 1))
old = os.umask(0o027)
with open("g", "w", opener=lambda path, flags: os.open(path, flags, 0o666)) as file:
    print(file.name, oct(os.stat("g").st_mode), oct(os.umask(old)))

# What a test runner does to capture output.
print(end="", flush=True)
with tempfile.TemporaryFile(buffering=0, dir=".") as capture:
    saved = os.dup(1)
    os.dup2(capture.fileno(), 1)
    print("printed", flush=True)
    os.write(1, b"written")
    os.dup2(saved, 1)
    os.close(saved)
    print(capture.seek(0), capture.read(), sorted(os.listdir()))

fd, path = tempfile.mkstemp(b".x", dir=b".")
print(type(path), path.endswith(b".x"), oct(os.fstat(fd).st_mode))
os.close(fd)
os.remove(path)
with tempfile.NamedTemporaryFile("w+", dir=".", delete_on_close=False) as file:
    file.write("a\nb\n")
    file.seek(0)
    print(next(iter(file)), file.closed, file.close(), open(file.name).read())
with tempfile.SpooledTemporaryFile(5, "w+", dir=".") as file:
    print(file.write("éa"), file.name, file.write("bcd"), type(file.name), file.seek(0), file.read(), isinstance(file, io.IOBase))
with tempfile.TemporaryDirectory(dir=".") as top:
    os.makedirs(top + "/a/b")
    os.chmod(top + "/a", 0o500)
print(file.closed, sorted(os.listdir()))

# An open file outlives its name.
with open("h", "w+") as file:
    os.remove("h")
    print(file.write("kept"), file.seek(0), file.read())

sys.stdout.reconfigure(encoding="ascii", errors="replace")
print("é")
