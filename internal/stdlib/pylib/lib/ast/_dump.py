"""Showing a whole tree, and comparing two."""

from _ast import AST, _kind  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABSENT = object()


def dump(
    node: Any, annotate_fields: bool = True, include_attributes: bool = False, *, indent: int | str | None = None,
    show_empty: bool = False,
) -> str:
    """Return the calls that would build a tree. With an indent, they are laid out on several lines."""
    if not isinstance(node, AST):
        raise TypeError(f"expected AST, got {type(node).__name__!r}")
    step = " " * indent if isinstance(indent, int) else indent

    def entries(node: Any) -> list[tuple[str, Any]]:
        """Return the label and value of each argument. After one is left out, the rest need their names."""
        cls, named = type(node), annotate_fields
        found: list[tuple[str, Any]] = []
        empty: list[tuple[str, Any]] = []  # lists that are shown only to hold the place of what follows
        for name in node._fields:
            value = getattr(node, name, _ABSENT)
            if value is _ABSENT or value is None and getattr(cls, name, _ABSENT) is None:
                named = True
            elif not show_empty and isinstance(value, list) and not value and (_kind(cls, name) or "").endswith("*"):
                empty.append(("", value))
            elif named:
                found.append((name + "=", value))
            else:
                found += [*empty, ("", value)]
                empty = []
        for name in node._attributes if include_attributes else ():
            value = getattr(node, name, _ABSENT)
            if value is not _ABSENT and (value is not None or getattr(cls, name, _ABSENT) is not None):
                found.append((name + "=", value))
        return found

    def show(value: Any, margin: str) -> tuple[str, bool]:
        """Return the text, and whether it is plain enough to share a line."""
        if isinstance(value, AST):
            opening, parts, closing = type(value).__name__ + "(", entries(value), ")"
        elif isinstance(value, list):
            opening, parts, closing = "[", [("", item) for item in value], "]"
        else:
            return repr(value), True
        margin += step or ""
        texts, one_line = [], closing == ")" and len(parts) <= 3 or not parts
        for label, part in parts:
            text, plain = show(part, margin)
            texts.append(label + text)
            one_line = one_line and plain
        if one_line or step is None:
            return opening + ", ".join(texts) + closing, not parts
        return opening + margin + ("," + margin).join(texts) + closing, False

    return show(node, "\n")[0]


def compare(a: Any, b: Any, /, *, compare_attributes: bool = False) -> bool:
    """Tell whether two trees have the same structure and, if asked, the same positions."""
    if type(a) is not type(b):
        return False
    if isinstance(a, list):
        pairs = list(zip(a, b)) if len(a) == len(b) else None
    elif isinstance(a, AST):
        names = (*a._fields, *a._attributes) if compare_attributes else a._fields
        pairs = [(getattr(a, name, _ABSENT), getattr(b, name, _ABSENT)) for name in names]
        if a._fields != b._fields or compare_attributes and a._attributes != b._attributes:
            return False
    else:
        return a == b
    for x, y in pairs or ():
        if not compare(x, y, compare_attributes=compare_attributes):
            return False
    return pairs is not None
