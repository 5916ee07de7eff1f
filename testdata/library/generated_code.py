# What template engines and routers do to keep clear of their users' names.
import ast


def early(a):
    b = a + 1
    return sorted(_locals().items()), _evaluate("a + b")


_locals = locals
_evaluate = eval
_again = _locals
print(early(1), (lambda x: _again())(5))

tree = ast.parse("def f(first, **rest): return [first for _ in rest], lambda: rest")
for node in ast.walk(tree):
    for field in "arg", "id":
        if hasattr(node, field):
            setattr(node, field, "." + getattr(node, field))
exec(compile(tree, "<made>", "exec"))
items, later = f(1, k=2)
print(items, later(), f.__code__.co_varnames[:2])
