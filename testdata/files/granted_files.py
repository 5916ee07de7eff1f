# Runs in an empty folder that may be written to.
import glob
import os
import shutil
from pathlib import Path


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


with open("a.txt", "w", encoding="utf-8-sig", newline="\r\n") as file:
    print("é", "two", sep="\n", file=file)
    print(file, file.buffer, file.tell())
    show(file.read)
show(lambda: file.write("x"))
with open("a.txt", "a", encoding="utf-8-sig") as file:
    file.write("three")
print(Path("a.txt").read_bytes(), list(open("a.txt", encoding="utf-8-sig")))
with open("a.txt", "r+b") as file:
    print(file.read(3), file.write(b"EE"), file.readline(), file.tell(), file.truncate(), file.seek(0), file.read())
with open("a.txt", "w+") as file:
    file.writelines(["1\n", "2\n"])
    file.seek(0)
    print(file.readline(), file.tell(), file.read(), file.seek(0), file.truncate(), file.read())

open("forgotten", "w").write("saved")
print(open("forgotten").read(), os.path.getsize("forgotten"))
many = [open(f"n{i}", "w+") for i in range(150)]
for turn in "ab":
    for file in many:
        file.write(turn)
        file.flush()
for file in many:
    file.seek(1)
    assert file.read() == "b"
    file.close()
    os.remove(file.name)

os.makedirs("d/e/f")
Path("d/e/x.py").write_text("x")
Path("d/.hidden.py").touch()
shutil.copytree("d", "copy")
Path("copy/e/x.py").rename("copy/y.py")
print(sorted(glob.glob("**/*.py", recursive=True)), sorted(map(str, Path().rglob("*.py"))), sorted(glob.glob("d/*/")))
print(sorted((top, sorted(folders), sorted(names)) for top, folders, names in os.walk("d")))
shutil.rmtree("copy")
os.chdir("d")
print(sorted(os.listdir()), Path("../a.txt").resolve().name, Path("e").is_dir(), Path("e/x.py").stat().st_size)
show(lambda: open("missing"))
show(lambda: open("e"))
show(lambda: open("e/x.py", "x"))
show(lambda: open("e/x.py/z"))
show(lambda: open("e/x.py", "rw"))
show(lambda: open("e/x.py", "rb", encoding="ascii"))
show(lambda: os.rmdir("e"))
show(lambda: os.remove("e"))
show(lambda: os.mkdir("e"))
show(lambda: os.rename("missing", "other"))
show(lambda: os.listdir("e/x.py"))
