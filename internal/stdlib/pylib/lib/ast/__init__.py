"""Python source as a tree of objects."""

from _ast import *  # noqa: F403
from _ast import AST, Constant, Expr, PyCF_ONLY_AST, PyCF_OPTIMIZED_AST, PyCF_TYPE_COMMENTS

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_POSITION = "lineno", "col_offset", "end_lineno", "end_col_offset"


def parse(
    source: Any, filename: Any = "<unknown>", mode: str = "exec", *, type_comments: bool = False,
    feature_version: Any = None, optimize: int = -1,
) -> Any:
    """Return the tree of a source. A feature_version such as (3, 9) refuses the main additions since then."""
    if isinstance(feature_version, tuple):
        major, feature_version = feature_version
        if major != 3:
            raise ValueError(f"Unsupported major version: {major}")
    flags = (PyCF_OPTIMIZED_AST if optimize > 0 else PyCF_ONLY_AST) | (PyCF_TYPE_COMMENTS if type_comments else 0)
    tree = compile(source, filename, mode, flags, optimize=optimize)
    if feature_version is not None and 0 <= feature_version < 14:
        from ._versions import require

        require(tree, feature_version, filename)
    return tree


def iter_fields(node: Any) -> Iterator[tuple[str, Any]]:
    """Yield the name and value of each field that a node has."""
    for name in node._fields:
        if (value := getattr(node, name, _POSITION)) is not _POSITION:
            yield name, value


def iter_child_nodes(node: Any) -> Iterator[Any]:
    """Yield the nodes directly below a node."""
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, AST):
            yield value
        elif isinstance(value, list):
            for item in value:
                if isinstance(item, AST):
                    yield item


def walk(node: Any) -> Iterator[Any]:
    """Yield a node and all those below it, level by level."""
    level = [node]
    while level:
        below: list[Any] = []
        for node in level:
            below += iter_child_nodes(node)
            yield node
        level = below


def copy_location(new_node: Any, old_node: Any) -> Any:
    """Give one node the position of another, and return it."""
    for name in _POSITION:
        if name in old_node._attributes and name in new_node._attributes:
            value = getattr(old_node, name, None)
            if value is not None or name.startswith("end_") and hasattr(old_node, name):
                setattr(new_node, name, value)
    return new_node


def fix_missing_locations(node: Any) -> Any:
    """Give each node that lacks a position that of its parent, and return the tree."""

    def fill(node: Any, inherited: Any) -> None:
        if node._attributes:
            inherited = list(inherited)
            for index, name in enumerate(_POSITION):
                if name not in node._attributes:
                    continue
                if (own := getattr(node, name, None)) is None:
                    setattr(node, name, inherited[index])
                else:
                    inherited[index] = own
        for child in iter_child_nodes(node):
            fill(child, inherited)

    fill(node, (1, 0, 1, 0))
    return node


def increment_lineno(node: Any, n: int = 1) -> Any:
    """Move a tree down by n lines, and return it."""
    for part in walk(node):
        if "lineno" in part._attributes or "lineno" in part._fields:
            part.lineno = getattr(part, "lineno", 0) + n
        if "end_lineno" in part._attributes and (end := getattr(part, "end_lineno", 0)) is not None:
            part.end_lineno = end + n
    return node


def get_docstring(node: Any, clean: bool = True) -> str | None:
    """Return the docstring of a module, class or function, by default without its indentation."""
    if not any(cls.__name__ in ("Module", "ClassDef", "FunctionDef", "AsyncFunctionDef") for cls in type(node).__mro__):
        raise TypeError(f"{type(node).__name__!r} can't have docstrings")
    match node.body:
        case [Expr(Constant(str(text))), *_]:
            return __import__("inspect").cleandoc(text) if clean else text
    return None


def get_source_segment(source: str, node: Any, *, padded: bool = False) -> str | None:
    """Return the text of a node, or None if it has no position. With padded, the first line keeps its column."""
    first, start, last, end = position = [getattr(node, name, None) for name in _POSITION]
    if None in position:
        return None
    lines = source.encode("utf-8", "surrogatepass").splitlines(keepends=True)[first - 1 : last] or [b""]  # type: ignore[operator]
    lines[-1] = lines[-1][:end]
    before, lines[0] = lines[0][:start], lines[0][start:]
    padding = "".join([c if c in "\t\f" else " " for c in before.decode()]) if padded and first != last else ""
    return padding + b"".join(lines).decode("utf-8", "surrogatepass")


class NodeVisitor:
    """Walks a tree, calling the method visit_NAME, if there is one, for each node of the class NAME."""

    def visit(self, node: Any) -> Any:
        return getattr(self, "visit_" + node.__class__.__name__, self.generic_visit)(node)

    def generic_visit(self, node: Any) -> Any:
        """Visit the children of a node."""
        for child in iter_child_nodes(node):
            self.visit(child)


class NodeTransformer(NodeVisitor):
    """A visitor whose methods return what is to replace a node: a node, None to remove it, or in a list several."""

    def generic_visit(self, node: Any) -> Any:
        for name, value in iter_fields(node):
            if isinstance(value, list):
                items = []
                for item in value:
                    if not isinstance(item, AST) or isinstance(item := self.visit(item), AST):
                        items.append(item)
                    elif item is not None:
                        items += item
                value[:] = items
            elif isinstance(value, AST):
                if (replacement := self.visit(value)) is None:
                    delattr(node, name)
                else:
                    setattr(node, name, replacement)
        return node


__getattr__, __dir__ = _lazy.parts(globals(), {
    "ast._dump": "compare dump",
    "ast._literal": "literal_eval",
    "ast._retired": "AugLoad AugStore ExtSlice Index Param Suite slice",
    "ast._statements": "unparse",
})
__all__ = [name for name in __dir__() if name[0] != "_" and name != "TYPE_CHECKING"]
