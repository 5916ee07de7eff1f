import ast
import copy
import traceback
from pathlib import Path


def attempt(work, *args, **kwargs):
    try:
        print(repr(work(*args, **kwargs)))
    except RecursionError:
        print("RecursionError")
    except Exception as error:
        print(type(error).__name__, error)


def run(*body):
    scope = {}
    exec(compile(ast.fix_missing_locations(ast.Module(list(body))), "<tree>", "exec"), scope)
    return scope.get("x")


def value(node):
    return run(ast.Assign([ast.Name("x", ast.Store())], node))


print("-- dump and unparse")
SOURCE = '''
@deco
async def f[T](a, /, b=u"é", *c, d: int = -1, **e) -> None:
    "It's a docstring.\\n"
    with x as (y, *z): del y[1:, ::2]
    match a:
        case [1 | None as n, *_] if n: return f"{a!r:>{b}}'" "\\n"
        case {"k": P(q=1), **r}: yield a if not b else (-1) ** 2, 1e999
'''
tree = ast.parse(SOURCE)
print(ascii(ast.dump(tree)))
print(ascii(ast.unparse(tree)), ast.compare(tree, ast.parse(ast.unparse(tree))), repr(ast.get_docstring(tree.body[0])))
print(ast.dump(ast.parse("f(x, k=1)", mode="eval"), include_attributes=True, indent=2))
print(ast.dump(ast.parse("f(k=1); raise", mode="single"), annotate_fields=False), ast.parse("[a, b, c] + d"))
print(ast.get_source_segment(SOURCE, tree.body[0].args.kw_defaults[0]), ast.compare(copy.deepcopy(tree), tree))
print(ast.dump(ast.parse("x = 1  # type: int\ny  # type: ignore[a]\n", type_comments=True)))
print(ast.dump(ast.parse("(int, *str) -> T", mode="func_type")))

for text in "match x:\n case 1: pass", "(x := 1)":
    try:
        print(type(ast.parse(text, feature_version=(3, 9)).body[0]).__name__)
    except SyntaxError as error:
        print(error.msg)

print("-- nodes")
print(ast.Name("x"), ast.Call(ast.Name("f")).args, ast.Return().value, ast.Dict._fields, ast.Call._field_types["args"])
attempt(ast.Name, "a", ast.Load(), 3)
attempt(ast.Name, "a", id="b")
for text in "[1, -2.5, {'a': (None, ...)}, {b''}, set(), 1-2j]", " 'indented'", "1 + 2", "f()":
    attempt(ast.literal_eval, text)


class Doubler(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.copy_location(ast.Constant(node.value * 2), node)

    def visit_Pass(self, node):
        return None

    def visit_Expr(self, node):
        return [node, node]


print(ast.unparse(Doubler().visit(ast.parse("x = 2 + y\npass\ng()"))))

print("-- what only a tree can say")
for constant in -5, -(2**63), -0.0, 1 - 2j, (1, (-2, None)), frozenset({(b"a", None)}), []:
    attempt(value, ast.Constant(constant))
attempt(value, ast.FormattedValue(ast.Constant(1), -1, ast.Constant("03")))
attempt(value, ast.JoinedStr([ast.Constant("a"), ast.Constant(""), ast.Constant("b")]))
attempt(value, ast.Slice(ast.Constant(1)))
print(run(ast.Assign([ast.Name("@odd", ast.Store())], ast.Constant(3)), ast.Assign([ast.Name("x", ast.Store())], ast.Name("@odd"))))

print("-- positions are only labels")
LABELLED = """
class C:
    if 0: a: int
    else: b: str
def g(n):
    def add(k): return k + n
    n += 1
    yield add(1)
    n += 1
    yield add(2)
x = C.__annotations__, list(zip(g(10), g(20)))
"""
for order in 0, 1, -1:
    tree = ast.parse(LABELLED)
    for i, node in enumerate(ast.walk(tree)):
        if node._attributes:
            node.lineno = node.end_lineno = 500 + order * i
            node.col_offset = node.end_col_offset = 0
    print(run(*tree.body))

print(run(*ast.parse("import builtins as b\ndef f(y): return b.locals()\nx = f(1)").body))

print("-- malformed trees")
one = ast.Constant(1)
for node in [
    ast.Name("x", ast.Store()), ast.Name("None"), ast.Name(3), ast.BinOp(one, ast.And(), one), ast.BinOp(None, ast.Add(), one),
    ast.BoolOp(ast.Or(), [one]), ast.Dict([one], []), ast.Compare(one), ast.ListComp(one), ast.List([None]),
    ast.List((one,)), ast.Yield(), ast.Lambda(ast.arguments(defaults=[one]), one), ast.Constant(1, lineno=5, end_lineno=2),
]:
    attempt(value, node)
for node in [
    ast.If(one), ast.Assign([one], one), ast.Try([ast.Pass()]), ast.Raise(None, one), ast.Break(),
    ast.Match(one, [ast.match_case(ast.MatchStar(), None, [ast.Pass()])]),
    ast.Match(one, [ast.match_case(ast.MatchValue(ast.Name("y")), None, [ast.Pass()])]),
]:
    attempt(run, node)
attempt(compile, ast.Expression(ast.Constant(1)), "", "eval")
attempt(compile, ast.parse("1"), "", "eval")

print("-- optimize")
for level in 0, 1, 2:
    scope = {}
    text = "def f():\n 'doc'\n try: assert False\n except AssertionError: return 'checked'\n return __debug__"
    exec(compile(text, "", "exec", optimize=level), scope)
    print(scope["f"](), scope["f"].__doc__)

print("-- a rewritten file keeps its lines")
Path("rewritten.py").write_text("def f():\n\n    return 1 / 0\nf()\n")
try:
    exec(compile(Doubler().visit(ast.parse(Path("rewritten.py").read_text())), "rewritten.py", "exec"), {})
except ZeroDivisionError as error:
    print([(frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)[1:]])


class Tried:  # its annotations are not met in the order of the source
    try:
        a: int
        1 / 0
    except ZeroDivisionError:
        b: str
    else:
        c: float
        d: float


print(Tried.__annotations__)
