# Each format is written byte for byte as CPython writes it, and reads back through every kind of compression.
import io, tarfile, zlib


def member(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info


def build(mode, members, **options):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode=mode, **options) as archive:
        for info in members:
            archive.addfile(info, io.BytesIO(b"one\ntwo\n"))
    return file.getvalue()


long = "folder/" * 20 + "é.txt"
members = [member("d", type=tarfile.DIRTYPE), member(long, size=8, mtime=1.5), member("link", type=tarfile.SYMTYPE, linkname=long)]
for format in tarfile.GNU_FORMAT, tarfile.PAX_FORMAT:
    data = build("w", [*members, member("owned", uid=1 << 30)], format=format, pax_headers={"comment": "all"})
    archive = tarfile.open(fileobj=io.BytesIO(data))
    print(len(data), zlib.crc32(data), [(len(m.name), m.type, m.uid, m.mtime, m.offset_data) for m in archive])
    print(archive.extractfile("link").readlines(), archive.extractfile("d"), archive.pax_headers)
print(zlib.crc32(build("w", members[:2], format=tarfile.USTAR_FORMAT)))

for kind, options in ("gz", {}), ("bz2", {"compresslevel": 1}), ("xz", {"preset": 0}):
    data = build(f"w|{kind}", members[:2], **options)
    for mode in "r", "r|*":
        with tarfile.open(fileobj=io.BytesIO(data), mode=mode) as archive:
            print([archive.extractfile(m).read() for m in archive if m.isfile()], end=" ")
    print(tarfile.is_tarfile(io.BytesIO(data)))

extents = {"GNU.sparse.map": "2,4,9,4", "GNU.sparse.size": "15"}
archive = tarfile.open(fileobj=io.BytesIO(build("w", [member("holes", size=8, pax_headers=extents)])))
print(archive.extractfile("holes").read())

for data in b"", b"text" * 200, build("w", [member("cut", size=8)])[:515]:
    try:
        tarfile.open(fileobj=io.BytesIO(data), mode="r:").getnames()
    except tarfile.ReadError as error:
        print(error)
