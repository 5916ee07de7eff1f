import fnmatch
import os.path
import string
import textwrap
from pathlib import PurePath
from string.templatelib import Interpolation, Template


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


template = string.Template("$who owes $$${sum}0\n$")
print(template.safe_substitute(who="Al"), template.get_identifiers(), template.is_valid(), string.capwords("a  bC"))
show(lambda: template.substitute({"who": 1}, sum=2))


class Percent(string.Template):
    delimiter = "%"


class Lenient(string.Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, "?") if isinstance(key, str) else args[key]


print(Percent("%a $a").substitute(a=1), Lenient().format("{!r:>{}} {x} {y[0]}", "a", 5, y=[2]))
size = 3
literal = t"a{size!r:>{size}}{size + 1}"
print(literal, literal.values, list(literal + Template("z", Interpolation(1))))

prose = "A well-known fact--really. Supercalifragilistic words break."
print(textwrap.wrap(prose, 12), textwrap.shorten(prose, 24), textwrap.wrap(prose, 30, max_lines=1, initial_indent="> "))
print(repr(textwrap.dedent("  a\n \n    b")), repr(textwrap.indent("a\n\nb", "# ")))
print(fnmatch.filter(["a.py", "b.pyc", "].py"], "[!b]*.py"), fnmatch.translate("*a*[x-z]?"))

print(os.path.join("a", "/b", "c"), os.path.splitext("a/.b.c"), os.path.normpath("a/./b/../../../c"))
print(os.path.relpath("/a/b", "/a/c/d"), os.path.commonpath(["/a/b", "/a/c"]), os.path.split(b"/a//b"))
path = PurePath("/srv") / "data" / "log.tar.gz"
print(repr(path), path.parts, path.stem, path.suffixes, path.parents[1], path.with_suffix(".xz"), os.fspath(path))
print(path.relative_to("/srv/x", walk_up=True), path.match("*.gz"), path.full_match("/**/*.gz"), isinstance(path, os.PathLike))
show(lambda: path.relative_to("/etc"))
show(lambda: os.fspath(1))
