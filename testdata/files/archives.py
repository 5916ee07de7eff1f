# shutil's archives.
import os, pathlib, shutil

os.makedirs("top/tree/empty")
pathlib.Path("top/tree/a.txt").write_text("a")
for format in "zip", "tar", "gztar":
    for i, (root, base) in enumerate([("top", "tree"), ("top/tree", None), (None, "top")]):
        name = shutil.make_archive(f"out/{i}", format, root, base)
        shutil.unpack_archive(name, "back")
        print(os.path.isabs(name), os.path.relpath(name), sorted(map(str, pathlib.Path("back").rglob("*"))))
        shutil.rmtree("back")
for name in "top/tree/a.txt", shutil.copy("top/tree/a.txt", "a.zip"), shutil.copy("a.zip", "a.tgz"):
    try:
        shutil.unpack_archive(name)
    except shutil.ReadError as error:
        print(error)
