"""The document type declaration in minidom."""

from . import NoModificationAllowedErr
from ._node import Node, split_name
from .minicompat import NodeList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ReadOnlySequentialNamedNodeMap(NodeList):
    """Entities or notations, by position or by name."""

    __module__ = Node.__module__

    def getNamedItem(self, name: str) -> Any:
        return next((node for node in self if node.nodeName == name), None)

    def getNamedItemNS(self, namespaceURI: Any, localName: str) -> Any:
        return next((node for node in self if (node.namespaceURI, node.localName) == (namespaceURI, localName)), None)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int):
            return super().__getitem__(key)
        if (node := self.getNamedItemNS(*key) if isinstance(key, tuple) else self.getNamedItem(key)) is None:
            raise KeyError(key)
        return node

    def _refuse(self, *args: Any) -> None:
        raise NoModificationAllowedErr("NamedNodeMap instance is read-only")

    setNamedItem = setNamedItemNS = removeNamedItem = removeNamedItemNS = _refuse

    @property
    def _seq(self) -> Any:
        return self


class Notation(Node):
    """<!NOTATION ...>"""

    __module__ = Node.__module__
    nodeType = Node.NOTATION_NODE

    def __init__(self, name: str, publicId: Any, systemId: Any) -> None:
        self.nodeName, self.publicId, self.systemId = name, publicId, systemId

    def _copy(self, document: Any) -> Any:
        return Notation(self.nodeName, self.publicId, self.systemId)


class Entity(Node):
    """<!ENTITY ...>. The value of an internal one is its child."""

    __module__ = Node.__module__
    nodeType = Node.ENTITY_NODE
    actualEncoding = encoding = version = None

    def __init__(self, name: str, publicId: Any, systemId: Any, notation: Any) -> None:
        self.nodeName, self.publicId, self.systemId, self.notationName = name, publicId, systemId, notation
        self.childNodes = NodeList()

    def _copy(self, document: Any) -> Any:
        return Entity(self.nodeName, self.publicId, self.systemId, self.notationName)


class DocumentType(Node):
    """<!DOCTYPE ...>"""

    __module__ = Node.__module__
    nodeType = Node.DOCUMENT_TYPE_NODE
    publicId: Any = None
    systemId: Any = None
    internalSubset: Any = None

    def __init__(self, qualifiedName: str | None) -> None:
        self.nodeName = self.name = split_name(qualifiedName)[1] if qualifiedName else None
        self.entities, self.notations = ReadOnlySequentialNamedNodeMap(), ReadOnlySequentialNamedNodeMap()

    def cloneNode(self, deep: Any) -> Any:
        return super().cloneNode(deep) if self.ownerDocument is None else None

    def _clone(self, deep: Any, document: Any, operation: int) -> Any:
        twin = DocumentType(self.name)
        twin.ownerDocument, twin.publicId, twin.systemId = document, self.publicId, self.systemId
        if deep:
            twin.internalSubset = self.internalSubset
            twin.notations += [node._clone(deep, document, operation) for node in self.notations]
            twin.entities += [node._clone(deep, document, operation) for node in self.entities]
        self._notify(operation, twin)
        return twin

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        source = f"{newl}  SYSTEM '{self.systemId}'" if self.systemId else ""
        if self.publicId:
            source = f"{newl}  PUBLIC '{self.publicId}'{newl}  '{self.systemId}'"
        subset = "" if self.internalSubset is None else f" [{self.internalSubset}]"
        writer.write(f"<!DOCTYPE {self.name}{source}{subset}>{newl}")
