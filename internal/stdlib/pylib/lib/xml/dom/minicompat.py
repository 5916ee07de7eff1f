"""Sequences with the DOM's names for length and indexing."""

from . import NoModificationAllowedErr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["EmptyNodeList", "NodeList", "StringTypes"]

StringTypes = (str,)


def read_only(getter: Any, name: str) -> Any:
    def refuse(self: object, value: object) -> None:
        raise NoModificationAllowedErr(f"attempt to modify read-only attribute {name!r}")

    return property(getter, refuse)


def _item(self: Any, index: int) -> Any:
    return self[index] if 0 <= index < len(self) else None


class NodeList(list):
    """Nodes in order."""

    __slots__ = ()
    item, length = _item, read_only(len, "length")


class EmptyNodeList(tuple):
    """The children of a node that can have none."""

    __slots__ = ()
    item, length = _item, read_only(len, "length")

    def __add__(self, other: Any) -> Any:
        return NodeList(other)

    __radd__ = __add__
