# Archives are written as CPython writes them, and those of other tools are read.
import io, struct, zipfile, zlib


def attempt(action, *args):
    try:
        print(action(*args))
    except (zipfile.BadZipFile, RuntimeError, KeyError) as error:
        print(type(error).__name__, error)


file = io.BytesIO()
with zipfile.ZipFile(file, "w") as archive:
    archive.writestr(zipfile.ZipInfo("d/é.txt", (2020, 1, 2, 3, 4, 6)), "one\r\ntwo\n")
    archive.mkdir("empty")
    with archive.open("big", "w", force_zip64=True) as member:
        member.write(b"abc")
    archive.comment = b"note"
print(file.getvalue().hex())
with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("d/e/lines", b"line\n" * 2000)

archive = zipfile.ZipFile(io.BytesIO(b"#!/bin/sh\n" + file.getvalue()))
print(archive.infolist()[:3], archive.comment, archive.testzip())
with archive.open("d/e/lines") as member:
    print(member.readline(), member.seek(-7, 2), member.read(), member.seek(1), member.read(3), member.tell())
root = zipfile.Path(archive)
print([p.at for p in root.iterdir()], [p.at for p in root.glob("d/*.txt")], repr((root / "d" / "é.txt").read_text("utf-8")))
attempt(archive.read, "absent")
attempt(zipfile.ZipFile(io.BytesIO(file.getvalue().replace(b"abc", b"abd"))).read, "big")
attempt(zipfile.ZipFile, io.BytesIO(file.getvalue()[:-30]))

# As old Windows tools save: a name in code page 437 with a backslash, and the sizes after the data.
name, data = b"caf\x82\\a.txt", b"hello"
numbers = struct.pack("<3L", zlib.crc32(data), 5, 5)
fields = struct.pack("<5H", 20, 8, 0, 0, 33)
body = b"PK\3\4" + fields + bytes(12) + struct.pack("<2H", len(name), 0) + name + data + b"PK\7\10" + numbers
entry = b"PK\1\2\24\0" + fields + numbers + struct.pack("<5H2L", len(name), 0, 0, 0, 0, 32, 0) + name
windows = io.BytesIO(body + entry + b"PK\5\6" + struct.pack("<4H2LH", 0, 0, 1, 1, len(entry), len(body), 0))
for encoding in None, "cp866":
    archive = zipfile.ZipFile(windows, metadata_encoding=encoding)
    print(archive.namelist(), archive.read(archive.namelist()[0]))


class Pipe:
    data = b""

    def write(self, data):
        self.data += bytes(data)
        return len(data)

    def flush(self):
        pass


with zipfile.ZipFile(pipe := Pipe(), "w") as archive:
    archive.writestr(zipfile.ZipInfo("streamed"), "text")
print(pipe.data.hex(), zipfile.is_zipfile(io.BytesIO(pipe.data)), zipfile.is_zipfile(io.BytesIO(b"PK")))
