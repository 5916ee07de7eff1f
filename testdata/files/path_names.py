# Paths of both kinds, as text.
import glob, ntpath, pathlib, posixpath, os


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


print(os.path is posixpath)
for text in "", "c:", "C:/a/../..\\b.tar.gz", "c:a\\", "\\a", "//host/share", "//host/share/x/", "//host", "\\\\?\\UNC\\h\\s\\x", "//./nul", "a/./c:x", "com1 .txt":
    print([f(text) for f in (ntpath.splitroot, ntpath.split, ntpath.splitext, ntpath.normpath, ntpath.isabs, ntpath.isreserved)])
    print([ntpath.join(text, other) for other in ("x", "/x", "C:x", "d:x", "")])
    path = pathlib.PureWindowsPath(text)
    print(repr(path), path.parts, path.parent, path.suffixes, path.is_absolute(), path.match("*.GZ"), path == pathlib.PureWindowsPath(text.upper()))
show(lambda: ntpath.relpath("c:/A/b", "C:/a/x"))
show(lambda: ntpath.relpath("c:/a", "d:/a"))
show(lambda: ntpath.commonpath([b"C:/A/b", b"c:\\a\\c"]))
show(lambda: ntpath.commonpath(["c:/a", "c:a"]))
show(lambda: pathlib.PureWindowsPath("C:/A/b").relative_to("c:/a/x", walk_up=True))
show(lambda: pathlib.PurePosixPath(pathlib.PureWindowsPath("a\\b")))
show(lambda: pathlib.PurePosixPath("a") < pathlib.PureWindowsPath("a"))
show(pathlib.WindowsPath)
os.environ.update(A="1", USERPROFILE="C:\\Users\\me", USERNAME="me")
print(ntpath.expandvars("%A%$A ${A} '%A%' %% $$ %UNSET% %"), ntpath.expanduser("~/x"), ntpath.expanduser("~you"), os.environb[b"A"])
for pattern in "*", "**", "a/**/**/?[!x]*.py", "**/.h/":
    print([glob.translate(pattern, recursive=True, include_hidden=hidden) for hidden in (False, True)], glob.translate(pattern, seps="/\\"))
