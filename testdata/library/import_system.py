import importlib
import importlib.abc
import importlib.machinery as machinery
import importlib.metadata
import importlib.resources
import importlib.util
import linecache
import os
import pkgutil
import runpy
import sys
from pathlib import Path

sys.dont_write_bytecode = True
root = Path("import_system_files").absolute()


def write(name, text=""):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text)
    importlib.invalidate_caches()


def short(value):
    return repr(value).replace(str(root), "")


def attempt(work, *args, **kwargs):
    try:
        print(short(work(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, short(str(error)))


write("one/plain.py", "runs = globals().get('runs', 0) + 1\n")
write("one/box/__init__.py")
write("one/box/item.py", "from . import other\n")
write("one/box/other.py")
write("one/box/inner/__init__.py")
write("one/box/__main__.py", "seen = __name__, __spec__.name, __package__\n")
write("one/box/data/words.txt", "some words\n")
write("one/both/__init__.py")
write("one/both.py")
write("one/late/readme.txt")
write("two/late.py")
write("one/space/left.py")
write("two/space/right.py")
write("one/broken.py", "import absent_module\n")
write("one/swaps.py", "import sys\nsys.modules[__name__] = 7\n")
sys.path += [str(root / "one"), str(root / "two")]
NAMES = "plain box box.item both late space space.left space.right math".split()


def survey():
    facts = []
    for name in NAMES:
        module = importlib.import_module(name)
        spec = module.__spec__
        if name == "math":
            facts.append((spec.name, spec.parent, module.__loader__ is spec.loader))
            continue
        facts.append((
            spec.name, spec.parent, spec.origin, spec.has_location, type(spec.loader).__name__, module.__package__,
            list(getattr(module, "__path__", ())), module.__file__, module.__loader__ is spec.loader, repr(module),
        ))
    for name in "absent_module", "plain.x", "box.absent", "broken", "swaps":
        try:
            facts.append(importlib.import_module(name))
        except ImportError as error:
            facts.append((str(error), error.name, name in sys.modules))
    for name in NAMES[:-1] + ["swaps", "box.other"]:
        del sys.modules[name]
    return facts


print("-- the same with and without hooks")
before = survey()
for fact in before:
    print(short(fact))
asked = []


class Watcher:
    def find_spec(self, name, path, target=None):
        asked.append(name)


sys.meta_path.insert(0, Watcher())
print(survey() == before, [name for name in asked if name.startswith("box")])
del sys.meta_path[0]

print("-- finders and loaders")


class Texts(importlib.abc.MetaPathFinder, importlib.abc.SourceLoader):
    files = {"virtual": b"from . import part\n", "virtual.part": b"# coding: latin-1\nword = '\xe9'\n"}

    def find_spec(self, name, path, target=None):
        if name in self.files:
            return importlib.util.spec_from_loader(name, self, is_package=name == "virtual")

    def get_filename(self, name):
        return "/texts/" + name

    def get_data(self, path):
        return self.files[path.removeprefix("/texts/")]


sys.meta_path.append(Texts())
import virtual

print(ascii(virtual.part.word), virtual.__path__, virtual.part.__file__)
print(ascii(linecache.getline(virtual.part.__file__, 2, vars(virtual.part))))


class Shouting(machinery.SourceFileLoader):
    def source_to_code(self, data, path):
        return super().source_to_code(data.upper(), path)


def hook(entry):
    if not entry.endswith("loud"):
        raise ImportError
    return machinery.FileFinder(entry, (Shouting, [".txt"]))


write("loud/shout.txt", "word = 'hey'\n")
sys.path_hooks.insert(0, hook)
sys.path.append(str(root / "loud"))
import shout

print(shout.WORD, short(sys.path_importer_cache[sys.path[-1]]), isinstance(shout.__loader__, importlib.abc.FileLoader))

print("-- util")
spec = importlib.util.spec_from_file_location("renamed", root / "one/plain.py")
module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
print(module.runs, module.__name__, "renamed" in sys.modules, spec.loader.is_package("renamed"))
print(machinery.ModuleSpec("a.b", None, origin="here", is_package=True), sys.__spec__.origin, sys.__loader__.__name__)
for name in "absent_module", "plain.x", ".x":
    attempt(importlib.util.find_spec, name)
attempt(importlib.util.resolve_name, "..x", "a.b")
attempt(importlib.util.resolve_name, "...x", "a.b")
import plain

print(importlib.reload(plain) is plain, plain.runs)
write("one/sleepy.py", "print('woken')\nvalue = 1\n")
spec = importlib.util.find_spec("sleepy")
spec.loader = importlib.util.LazyLoader(spec.loader)
sleepy = sys.modules["sleepy"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sleepy)
print("asleep")
print(sleepy.value, type(sleepy).__name__)

print("-- namespace packages follow sys.path")
import space

write("three/space/last.py")
sys.path.append(str(root / "three"))
import space.last

print(short(list(space.__path__)), sorted(child.name for child in importlib.resources.files(space).iterdir()))

print("-- pkgutil, resources and runpy")
print([(m.name, m.ispkg) for m in pkgutil.walk_packages([str(root / "one/box")], "box.")])
print(pkgutil.get_data("box", "data/words.txt"), pkgutil.resolve_name("os.path:join") is os.path.join)
print(repr(importlib.resources.files("box").joinpath("data", "words.txt").read_text()))
print(importlib.resources.read_binary("box", "data", "words.txt"), importlib.resources.is_resource("box", "data"))
print(runpy.run_module("box", run_name="__main__")["seen"], runpy.run_path(str(root / "one/box"))["seen"])
print(runpy.run_path(str(root / "one/plain.py"), {"runs": 5})["runs"])
attempt(runpy.run_module, "both")

print("-- metadata")
write("two/Some_Tool-1.2.dist-info/METADATA", "Name: Some-Tool\nVersion: 1.2\nRequires-Dist: a\nRequires-Dist: b>1\n\nText\n")
write("two/Some_Tool-1.2.dist-info/entry_points.txt", "[tool.plugins]\nfirst = os.path:join [x, y]\n")
write("two/Some_Tool-1.2.dist-info/RECORD", "late.py,sha256=abc,0\ngone.py,,\n")
meta = importlib.metadata
print(meta.version("some.tool"), meta.requires("Some-Tool"), meta.metadata("some_tool").json)
[point] = meta.entry_points(group="tool.plugins")
print(point, point.module, point.attr, point.extras, point.dist.name, point.load() is os.path.join)
print([(str(file), file.hash, file.size) for file in meta.files("some-tool")])
attempt(meta.version, "absent")
print("os" in sys.stdlib_module_names, "sys" in sys.builtin_module_names)
