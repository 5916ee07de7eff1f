# No member of an archive is written outside the folder that it is extracted to.
import io, os, tarfile, tempfile, zipfile


def tree(top):
    return sorted(os.path.relpath(os.path.join(folder, name), top) for folder, _, names in os.walk(top) for name in names)


def tar(*members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        for name, type, link in members:
            info = tarfile.TarInfo(name)
            info.type, info.linkname, info.mode, info.mtime = type, link, 0o4777, 1000
            archive.addfile(info)
    return tarfile.open(fileobj=io.BytesIO(file.getvalue()))


with tempfile.TemporaryDirectory() as top:
    out = os.path.join(top, "out")
    for members in (
        [("/a/file", tarfile.REGTYPE, ""), ("a/soft", tarfile.SYMTYPE, "file"), ("hard", tarfile.LNKTYPE, "a/file")],
        [("../escaped", tarfile.REGTYPE, "")],
        [("up", tarfile.SYMTYPE, "..")],
        [("absolute", tarfile.SYMTYPE, "/etc")],
        [("here", tarfile.SYMTYPE, "."), ("here/up", tarfile.SYMTYPE, "..")],
        [(".", tarfile.SYMTYPE, "a")],
        [("pipe", tarfile.FIFOTYPE, "")],
    ):
        try:
            tar(*members).extractall(out)
        except tarfile.FilterError as error:
            print(type(error).__name__, error.tarinfo.name)
    status = os.stat(os.path.join(out, "a/soft"))
    print(tree(top), status.st_mtime, status.st_nlink)

    with zipfile.ZipFile(path := os.path.join(top, "a.zip"), "w") as archive:
        for name in "../up", "/root/down", "empty/":
            archive.writestr(name, "")
    with zipfile.ZipFile(path) as archive:
        archive.extractall(os.path.join(top, "zip"))
    print(tree(os.path.join(top, "zip")))
    with tarfile.open(path := os.path.join(top, "a.tgz"), "w:gz") as archive:
        archive.add(out, "top")
    with tarfile.open(path) as archive:
        print([(m.name, m.type, m.linkname) for m in archive])
