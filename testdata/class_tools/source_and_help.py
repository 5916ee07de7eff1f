# inspect finds source text and classifies members; builtins have signatures and documentation.
import functools
import inspect
import itertools
import pydoc
import sys
import traceback


# Doubles.
@functools.cache
def double(
    x,  # a comment with a (
):
    text = """
not indented"""
    return 2 * x
    # still inside


# outside
class Shape:
    """A shape."""

    sides = 0

    def area(self, scale: float = 1.0) -> float:
        """Return the area."""

    @property
    def name(self): return "shape"

    @staticmethod
    def unit():
        pass


pair = (lambda a: [
    a], 2)
for item in double, Shape.name.fget, Shape.unit, pair[0]:
    print(*inspect.getsourcelines(item))
print(inspect.getcomments(double.__wrapped__), len(inspect.getsourcelines(Shape)[0]))
print([(a.name, a.kind) for a in inspect.classify_class_attrs(Shape) if a.name[0] != "_"])
print(inspect.getclasstree([bool, int]), inspect.getmodulename("a/b.py"), inspect.getargs(Shape.area.__code__))
print(*map(sorted, inspect.getclosurevars(lambda: sys.path.append(len(absent)))), inspect.formatannotation(list[int] | None))
here = inspect.getframeinfo(inspect.currentframe())
print(here.code_context, here.index, here.positions.lineno)
print({line for _, _, line in Shape.name.fget.__code__.co_lines()} - {None, 30})
try:
    inspect.getcallargs(Shape.area)
except TypeError as error:
    entry = traceback.extract_tb(error.__traceback__)[0]
    print(error, entry.colno, entry.end_colno, entry.line)

for cls in map, float, property, itertools.batched, type("Sub", (list,), {}):
    print(inspect.signature(cls))
print(all(item.__doc__ for item in (len, dict, str.split, [].append, int.__add__, KeyError, itertools.chain)))
print(pydoc.plain(pydoc.render_doc(Shape.area)), pydoc.locate("itertools.chain"), pydoc.splitdoc("A.\n\nB."))
print(*pydoc.render_doc(Shape, renderer=pydoc.plaintext).splitlines()[:19], sep="\n")
help(Shape.area)
