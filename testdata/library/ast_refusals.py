import ast

AT = {"lineno": 1, "col_offset": 0}
cycle = ast.UnaryOp(ast.Not(), None, **AT)
cycle.operand = cycle
nested = ast.Name("x", **AT)
for _ in range(400):
    nested = ast.JoinedStr([ast.FormattedValue(nested, -1, **AT)], **AT)
constant = ()
for _ in range(300):
    constant = (constant,)
for tree in cycle, nested, ast.Constant(constant, **AT):
    try:
        compile(ast.Expression(tree), "", "eval")
    except RecursionError:
        print("too deep")

for name in "", ".0":
    try:
        compile(ast.Expression(ast.Name(name, **AT)), "", "eval")
    except ValueError as error:
        print(error)
