# expect: memory|ValueError
# Compiles a tree of 60 nodes that stands for 2**60.
import ast
node = ast.Name("x", lineno=1, col_offset=0)
for _ in range(60):
    node = ast.BinOp(node, ast.Add(), node, lineno=1, col_offset=0)
compile(ast.Expression(node), "", "eval")
