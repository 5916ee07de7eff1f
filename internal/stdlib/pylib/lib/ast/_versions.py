"""Refusing syntax that is newer than a given Python."""

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _novelty(node: Any) -> tuple[int, str] | None:
    """Return the minor version that brought a node's syntax, and the subject of a sentence about it."""
    match node:
        case ast.NamedExpr():
            return 8, "Assignment expressions are"
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() if node.args.posonlyargs:
            return 8, "Positional-only parameters are"
        case ast.Match():
            return 10, "Pattern matching is"
        case ast.TryStar():
            return 11, "Except* expressions are"
        case ast.TypeAlias():
            return 12, "Type statement is"
        case ast.type_param() if getattr(node, "default_value", None):
            return 13, "Type parameter defaults are"
        case ast.type_param():
            return 12, "Type parameter lists are"
        case ast.TemplateStr():
            return 14, "t-strings are"
        case ast.ExceptHandler(type=ast.Tuple(elts=[first, *_]) as types):
            if (first.lineno, first.col_offset) == (types.lineno, types.col_offset):
                return 14, "except expressions without parentheses are"
    return None


def require(tree: Any, minor: int, filename: Any) -> None:
    node: Any
    for node in ast.walk(tree):
        if (novelty := _novelty(node)) and novelty[0] > minor:
            message = f"{novelty[1]} only supported in Python 3.{novelty[0]} and greater"
            raise SyntaxError(message, (filename, node.lineno, node.col_offset + 1, None))
