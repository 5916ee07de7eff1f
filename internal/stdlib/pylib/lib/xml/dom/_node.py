"""What all of minidom's nodes share: their place in a tree."""

import io

from . import HierarchyRequestErr, NotFoundErr, UserDataHandler
from . import Node as _Kinds
from .minicompat import EmptyNodeList, NodeList, read_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def escape(text: str, in_attribute: bool = False) -> str:
    text = (text or "").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if in_attribute:
        return text.replace('"', "&quot;").replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#9;")
    return text


def split_name(name: str) -> tuple[str | None, str]:
    prefix, colon, local = name.partition(":")
    return (prefix, local) if colon else (None, name)


class Node(_Kinds):
    """A node. Each kind says which kinds it may contain, and how it is copied and written."""

    __module__ = "xml.dom.minidom"
    namespaceURI: Any = None
    prefix: Any = None
    parentNode: Any = None
    ownerDocument: Any = None
    previousSibling: Any = None
    nextSibling: Any = None
    nodeValue: Any = None
    localName: Any = None
    attributes: Any = None
    childNodes: Any = EmptyNodeList()
    nodeType: int
    nodeName: Any
    writexml: Any
    _copy: Any  # returns the node alone, made by the given document
    _child_node_types: tuple[int, ...] = ()
    _user_data: Any = None

    firstChild = read_only(lambda self: self.childNodes[0] if self.childNodes else None, "firstChild")
    lastChild = read_only(lambda self: self.childNodes[-1] if self.childNodes else None, "lastChild")

    def __getattr__(self, name: str) -> Any:
        """Supply the accessors of the OMG's mapping: _get_x() and _set_x(value)."""
        if name.startswith(("_get_", "_set_")) and hasattr(self, name[5:]):
            return lambda *value: (setattr if name[1] == "s" else getattr)(self, name[5:], *value)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)

    def __bool__(self) -> bool:
        return True

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: object) -> None:
        self.unlink()

    def toxml(self, encoding: str | None = None, standalone: bool | None = None) -> Any:
        return self.toprettyxml("", "", encoding, standalone)

    def toprettyxml(
        self, indent: str = "\t", newl: str = "\n", encoding: str | None = None, standalone: bool | None = None
    ) -> Any:
        out = io.StringIO()
        self.writexml(out, "", indent, newl, *((encoding, standalone) if self.nodeType == self.DOCUMENT_NODE else ()))
        return out.getvalue() if encoding is None else out.getvalue().encode(encoding, "xmlcharrefreplace")

    def hasChildNodes(self) -> bool:
        return bool(self.childNodes)

    def _check_child(self, child: Any, replaced: Any) -> None:
        if not self._child_node_types:
            raise HierarchyRequestErr(f"{self.nodeName} nodes cannot have children")
        if child.nodeType not in self._child_node_types:
            raise HierarchyRequestErr(f"{child!r} cannot be child of {self!r}")
        ancestor: Any = self
        while ancestor is not None and (child.childNodes or child is self):
            if ancestor is child:
                raise HierarchyRequestErr(f"{child!r} cannot be child of itself or of its own descendant")
            ancestor = ancestor.parentNode

    def _index(self, child: Any) -> int:
        if getattr(child, "parentNode", None) is self and self.childNodes[-1] is child:
            return len(self.childNodes) - 1
        try:
            return self.childNodes.index(child)
        except ValueError:
            raise NotFoundErr() from None

    def _link(self, child: Any, at: int) -> None:
        """Put a child that has no parent at that index, with no checks."""
        children = self.childNodes
        child.parentNode = self
        child.previousSibling = before = children[at - 1] if at else None
        child.nextSibling = after = children[at] if at < len(children) else None
        if before is not None:
            before.nextSibling = child
        if after is not None:
            after.previousSibling = child
        children.insert(at, child)

    def _insert(self, new: Any, before: Any, replaced: Any = None) -> None:
        children = [*new.childNodes] if new.nodeType == self.DOCUMENT_FRAGMENT_NODE else [new]
        for child in children:
            self._check_child(child, replaced)
            if before is not None:
                self._index(before)
            if child is not before:
                if child.parentNode is not None:
                    child.parentNode.removeChild(child)
                self._link(child, len(self.childNodes) if before is None else self._index(before))

    def appendChild(self, node: Any) -> Any:
        self._insert(node, None)
        return node

    def insertBefore(self, newChild: Any, refChild: Any) -> Any:
        self._insert(newChild, refChild)
        return newChild

    def replaceChild(self, newChild: Any, oldChild: Any) -> Any:
        self._insert(newChild, oldChild, oldChild)
        return oldChild if newChild is oldChild else self.removeChild(oldChild)

    def removeChild(self, oldChild: Any) -> Any:
        at = self._index(oldChild)
        del self.childNodes[at]
        before, after = oldChild.previousSibling, oldChild.nextSibling
        if before is not None:
            before.nextSibling = after
        if after is not None:
            after.previousSibling = before
        oldChild.parentNode = oldChild.previousSibling = oldChild.nextSibling = None
        return oldChild

    def _descendants(self) -> Iterator[Any]:
        stack = [*reversed(self.childNodes)]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.childNodes)

    def normalize(self) -> None:
        """Join text nodes that touch, and drop empty ones."""
        for parent in [node for node in (self, *self._descendants()) if node.childNodes]:
            old, kept = [*parent.childNodes], parent.childNodes
            kept.clear()
            for child in old:
                if (
                    child.nodeType != self.TEXT_NODE
                    or child.data
                    and not (kept and kept[-1].nodeType == self.TEXT_NODE)
                ):
                    parent._link(child, len(kept))
                    continue
                if child.data:
                    kept[-1].data += child.data
                child.unlink()

    def cloneNode(self, deep: Any) -> Any:
        return self._clone(deep, self.ownerDocument, UserDataHandler.NODE_CLONED)

    def _clone(self, deep: Any, document: Any, operation: int) -> Any:
        twin = self._copy(document)
        twin.ownerDocument = document
        for child in self.childNodes if deep and self.nodeType != self.ATTRIBUTE_NODE else ():
            twin._link(child._clone(deep, document, operation), len(twin.childNodes))
        self._notify(operation, twin)
        return twin

    def isSupported(self, feature: str, version: str | None) -> bool:
        return (self.ownerDocument or self).implementation.hasFeature(feature, version)

    def getInterface(self, feature: str) -> Any:
        return self if self.isSupported(feature, None) else None

    def isSameNode(self, other: Any) -> bool:
        return self is other

    def getUserData(self, key: str) -> Any:
        return (self._user_data or {}).get(key, (None,))[0]

    def setUserData(self, key: str, data: Any, handler: Any) -> Any:
        old = self.getUserData(key)
        self._user_data = (self._user_data or {}) | {key: (data, handler)}
        if data is None:
            del self._user_data[key]
        return old

    def _notify(self, operation: int, twin: Any) -> None:
        for key, (data, handler) in (self._user_data or {}).items():
            if handler is not None:
                handler.handle(operation, key, data, self, twin)

    def unlink(self) -> None:
        for node in (self, *self._descendants()):
            node.parentNode = node.ownerDocument = node.previousSibling = node.nextSibling = None
            if node.childNodes:
                node.childNodes = NodeList()


class Searchable(Node):
    """A node under which elements can be looked for."""

    def getElementsByTagName(self, name: str) -> NodeList:
        return NodeList(
            [n for n in self._descendants() if n.nodeType == self.ELEMENT_NODE and name in ("*", n.tagName)]
        )

    def getElementsByTagNameNS(self, namespaceURI: str | None, localName: str) -> NodeList:
        elements = self.getElementsByTagName("*")
        return NodeList(
            [e for e in elements if localName in ("*", e.localName) and namespaceURI in ("*", e.namespaceURI)]
        )


def alias(name: str) -> Any:
    """Make another name for an attribute."""
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))
