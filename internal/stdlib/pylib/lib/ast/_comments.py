"""The comments of PEP 484 that give types."""

import ast
import re
from io import StringIO
from tokenize import COMMENT, NEWLINE, NL, OP, generate_tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TYPE_COMMENT = re.compile(r"#[ \t]*type:[ \t]*(?:ignore(?![^\W_])(.*)|(.*))")


def parse_signature(source: str, filename: str) -> Any:
    """Parse a function's type comment, such as "(int, *str) -> bool"."""
    head, arrow, tail = source.rpartition("->")
    # Each half is parsed where it stands: the first as a call, for its stars, and the second in parentheses.
    call: Any = ast.parse("f" + head.lstrip(), filename, "eval").body if arrow else None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or any(k.arg for k in call.keywords):
        raise SyntaxError("invalid syntax", (filename, 1, 1, source))
    types = [arg.value if isinstance(arg, ast.Starred) else arg for arg in call.args] + [k.value for k in call.keywords]
    returns = ast.parse(tail.lstrip(), filename, "eval").body
    shifts = [(kind, len(head) - len(head.lstrip()) - 1) for kind in types]
    for root, shift in [*shifts, (returns, len(source.encode()) - len(tail.lstrip().encode()))]:
        for node in ast.walk(root):
            if isinstance(node, (ast.expr, ast.keyword)) and node.end_col_offset is not None:
                node.col_offset += shift
                node.end_col_offset += shift
    return ast.FunctionType(types, returns)


def attach(tree: Any, source: str, filename: str) -> None:
    """Give each type comment in a source to the node that it follows."""
    ends: dict[tuple[int, int], Any] = {}  # assignments and parameters, by where they end
    headed: dict[tuple[int, int], Any] = {}  # compound statements, by where they start
    for node in ast.walk(tree):
        owners: list[tuple[Any, Any]] = []
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.For, ast.AsyncFor, ast.With, ast.AsyncWith)):
            headed[node.lineno, node.col_offset] = node
        elif isinstance(node, (ast.Assign, ast.arg)):
            owners = [(node, node)]
        elif isinstance(node, ast.arguments):
            pairs = [*zip((node.posonlyargs + node.args)[::-1], node.defaults[::-1])]
            owners = [pair for pair in [*pairs, *zip(node.kwonlyargs, node.kw_defaults)] if pair[1]]
        ends |= {(last.end_lineno, last.end_col_offset): owner for owner, last in owners}
    lines = source.split("\n")

    def place(position: tuple[int, int]) -> tuple[int, int]:
        return position[0], len("".join(lines[position[0] - 1 : position[0]])[: position[1]].encode())

    statement = owner = None
    for token in generate_tokens(StringIO(source).readline):
        if token.type == COMMENT and (found := _TYPE_COMMENT.match(token.string)):
            if found[1] is not None:
                if isinstance(tree, ast.Module):
                    tree.type_ignores.append(ast.TypeIgnore(token.start[0], found[1]))
                continue
            if owner is None or owner.type_comment is not None:
                raise SyntaxError("invalid syntax", (filename, token.start[0], token.start[1] + 1, token.line))
            owner.type_comment = found[2]
            if isinstance(owner, ast.Assign):
                owner.end_lineno, owner.end_col_offset = place(token.end)
        elif token.type == NEWLINE:  # only a function's comment may have a line of its own
            statement, owner = None, owner if isinstance(owner, (ast.FunctionDef, ast.AsyncFunctionDef)) else None
        elif token.type not in (COMMENT, NL) and not (token.string == "," and isinstance(owner, ast.arg)):
            statement = headed.get(place(token.start), statement)
            owner = statement if (token.type, token.string) == (OP, ":") else ends.get(place(token.end))
