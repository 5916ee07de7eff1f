"""Statements as source."""

import ast

from ._expressions import TUPLE, YIELD, after, listed, operator, source
from ._strings import docstring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def unparse(ast_obj: Any) -> str:
    """Return source that parses to the same tree."""
    writer = _Writer()
    match ast_obj:
        case ast.Module():
            writer.ignores = {ignore.lineno: f"ignore{ignore.tag}" for ignore in ast_obj.type_ignores}
            writer.body(ast_obj.body, documented=True)
        case ast.Interactive() if all(type(statement).__name__ in _SIMPLE for statement in ast_obj.body):
            return "; ".join(map(unparse, ast_obj.body))
        case ast.Interactive():
            writer.body(ast_obj.body)
        case ast.stmt() | ast.ExceptHandler() | ast.match_case() | list():
            writer.body([ast_obj])
        case _:
            return source(ast_obj)
    return "\n".join(writer.lines)


def _type_parameters(node: Any) -> str:
    return f"[{listed(node.type_params)}]" if getattr(node, "type_params", None) else ""


def _annotated(node: Any) -> str:
    target = source(node.target)
    if not node.simple and isinstance(node.target, ast.Name):
        target = f"({target})"
    return f"{target}: {source(node.annotation)}{after(' = ', node.value)}"


def _raise(node: Any) -> str:
    if node.cause and not node.exc:
        raise ValueError("Node can't use cause without an exception.")
    return f"raise{after(' ', node.exc)}{after(' from ', node.cause)}"


_SIMPLE: dict[str, Callable[[Any], str]] = {
    "AnnAssign": _annotated,
    "Assert": lambda n: f"assert {source(n.test)}{after(', ', n.msg)}",
    "Assign": lambda n: " = ".join([*[source(target, TUPLE) for target in n.targets], source(n.value)]),
    "AugAssign": lambda n: f"{source(n.target)} {operator(n.op)[0]}= {source(n.value)}",
    "Break": lambda n: "break",
    "Continue": lambda n: "continue",
    "Delete": lambda n: f"del {listed(n.targets)}",
    "Expr": lambda n: source(n.value, YIELD),
    "Global": lambda n: f"global {', '.join(n.names)}",
    "Import": lambda n: f"import {listed(n.names)}",
    "ImportFrom": lambda n: f"from {'.' * (n.level or 0)}{n.module or ''} import {listed(n.names)}",
    "Nonlocal": lambda n: f"nonlocal {', '.join(n.names)}",
    "Pass": lambda n: "pass",
    "Raise": _raise,
    "Return": lambda n: f"return{after(' ', n.value)}",
    "TypeAlias": lambda n: f"type {source(n.name)}{_type_parameters(n)} = {source(n.value)}",
}


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.margin = ""
        self.ignores: dict[int, str] = {}  # the "type: ignore" comments, by line

    def line(self, text: str) -> None:
        self.lines.append(self.margin + text)

    def comment(self, node: Any) -> str:
        text = self.ignores.get(getattr(node, "lineno", 0)) or node.type_comment
        return "" if text is None else f" # type: {text}"

    def block(self, head: str, body: list[Any], comment: str = "", documented: bool = False) -> None:
        self.line(f"{head}:{comment}")
        self.margin += "    "
        self.body(body, documented)
        self.margin = self.margin[:-4]

    def optional_block(self, head: str, body: list[Any]) -> None:
        if body:
            self.block(head, body)

    def body(self, statements: list[Any], documented: bool = False) -> None:
        match statements:
            case [ast.Expr(ast.Constant(str(text), kind)), *rest] if documented:
                self.line(("u" if kind == "u" else "") + docstring(text))
                statements = rest
        for node in statements if isinstance(statements, list) else [statements]:
            name = type(node).__name__
            if isinstance(node, list):
                self.body(node)
            elif name in _SIMPLE:
                self.line(_SIMPLE[name](node) + (self.comment(node) if name == "Assign" else ""))
            elif isinstance(node, ast.expr):  # it belongs in an Expr, but its text is clear
                self.line(source(node))
            else:
                self.compound(node, "async " if name.startswith("Async") else "")

    def compound(self, node: Any, prefix: str) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                head = f"{prefix}def {node.name}{_type_parameters(node)}({source(node.args)})"
                self.definition(node, head + after(" -> ", node.returns), self.comment(node))
            case ast.ClassDef():
                bases = listed([*node.bases, *node.keywords])
                self.definition(node, f"class {node.name}{_type_parameters(node)}{bases and f'({bases})'}", "")
            case ast.If():
                self.block(f"if {source(node.test)}", node.body)
                while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
                    node = node.orelse[0]
                    self.block(f"elif {source(node.test)}", node.body)
                self.optional_block("else", node.orelse)
            case ast.For() | ast.AsyncFor():
                head = f"{prefix}for {source(node.target, TUPLE)} in {source(node.iter)}"
                self.block(head, node.body, self.comment(node))
                self.optional_block("else", node.orelse)
            case ast.While():
                self.block(f"while {source(node.test)}", node.body)
                self.optional_block("else", node.orelse)
            case ast.With() | ast.AsyncWith():
                self.block(f"{prefix}with {listed(node.items)}", node.body, self.comment(node))
            case ast.Try() | ast.TryStar():
                self.block("try", node.body)
                for handler in node.handlers:
                    self.handler(handler, "except*" if isinstance(node, ast.TryStar) else "except")
                self.optional_block("else", node.orelse)
                self.optional_block("finally", node.finalbody)
            case ast.ExceptHandler():
                self.handler(node, "except")
            case ast.Match():
                self.block(f"match {source(node.subject)}", node.cases)
            case ast.match_case():
                self.block(f"case {source(node.pattern)}{after(' if ', node.guard)}", node.body)
            case _:
                self.body(list(ast.iter_child_nodes(node)))

    def handler(self, node: Any, keyword: str) -> None:
        self.block(keyword + after(" ", node.type) + (f" as {node.name}" if node.name else ""), node.body)

    def definition(self, node: Any, head: str, comment: str) -> None:
        if self.lines:
            self.lines.append("")
        for decorator in node.decorator_list:
            self.line("@" + source(decorator))
        self.block(head, node.body, comment, documented=True)
