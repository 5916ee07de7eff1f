# Paths mean what they do under POSIX, and stat tells files apart.
import os, shutil, pathlib


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


Path = pathlib.Path
os.makedirs("a/b/c")
Path("x").write_text("top")
Path("a/x").write_text("inner")
os.symlink("a/b", "link")
os.symlink("nowhere", "broken")
os.symlink("loop", "loop")
print(open("link/../x").read(), os.path.relpath(os.path.realpath("link/../x")), sorted(os.listdir("link/..")), os.readlink("link"))
for name in "missing/../x", "x/../x", "x/", "x/.", "loop", "broken", "a/":
    show(lambda: open(name).read())
    print(os.path.exists(name), os.path.lexists(name), os.path.islink(name), os.path.relpath(os.path.realpath(name)))
show(lambda: open("new/", "w"))
show(lambda: os.mkdir("new/."))
show(lambda: os.mkdir("x/"))
show(lambda: os.symlink("x", "new/"))
os.symlink("deeper/on", "deeper")
print(os.path.relpath(os.path.realpath("deeper/x")), os.remove("deeper"))
show(lambda: open("broken", "x"))
show(lambda: os.rmdir("a/b/c/."))
show(lambda: os.rmdir("link"))
show(lambda: os.remove("x/"))
show(lambda: os.readlink("x"))
show(lambda: os.symlink("x", "link"))
show(lambda: os.rename("x", "a"))
show(lambda: os.rename("a", "a/b/c"))
shutil.rmtree("link", onexc=lambda function, path, error: print(function.__name__, path, type(error)))
os.remove("loop")
show(lambda: os.path.relpath(os.path.realpath("link/no/more", strict=os.path.ALLOW_MISSING)))
print([(e.name, e.is_dir(), e.is_file(), e.is_symlink()) for e in sorted(os.scandir(), key=lambda e: e.name)])
os.mkdir("empty/")
os.rename("a/b/c", "empty")
os.chdir("link")
os.rename("../../a", "../../moved")
print(Path.cwd().parts[-2:], open("../x").read())
os.chdir("../..")

os.link("x", "twin")
show(lambda: shutil.copy("x", "twin"))
print(open("x").read(), os.stat("x").st_nlink, os.path.samefile("x", "twin"), os.path.samefile("x", "moved/x"))
os.utime("x", ns=(1_500_000_000_250_000_000, 1_000_000_000_500_000_000))
status = os.stat("x")
print(status.st_atime, status.st_mtime_ns, status[6:9], os.path.getatime("x"), status.st_ctime > 1.6e9, status.st_uid == os.getuid())
print(os.stat(shutil.copy2("x", "copy")).st_atime > 1.4e9, os.path.getmtime("copy"))

os.mkdir(b"caf\xe9")
Path("caf\udce9/r\udce9").write_text("latin")
show(lambda: (os.listdir(b"caf\xe9"), open(b"caf\xe9/r\xe9").read(), os.path.getsize("caf\udce9/r\udce9")))

os.symlink("x", "moved/alias")
os.symlink("gone", "moved/dangling")
shutil.copytree("moved", "kept", symlinks=True)
shutil.copytree("moved", "followed", ignore_dangling_symlinks=True)
show(lambda: shutil.copytree("moved", "failed"))
print([(sorted(os.listdir(top)), os.path.islink(top + "/alias")) for top in ("kept", "followed")])
show(lambda: shutil.move("kept", "kept/b"))
shutil.rmtree("absent", onerror=lambda function, path, info: print(function.__name__, path, info[0].__name__))
copied = Path("kept").copy("again", follow_symlinks=False)
print((copied / "alias").readlink(), (copied / "alias").info.is_symlink(), copied.info.is_dir(), copied.is_mount())
os.chmod("x", 0o755)
print(shutil.which("x", path="kept:."), shutil.which("copy", path="."), shutil.disk_usage(".").total > 0)
show(lambda: Path("x").move("twin"))
