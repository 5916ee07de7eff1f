"""The document type declaration in minidom."""

from . import NoModificationAllowedErr
from ._node import Node, split_name
from .minicompat import NodeList, read_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ReadOnlySequentialNamedNodeMap:
    """Entities or notations, by position or by name."""

    __module__ = Node.__module__
    length = read_only(len, "length")

    def __init__(self, seq: Any = ()) -> None:
        self._seq = [*seq]

    def __len__(self) -> int:
        return len(self._seq)

    def item(self, index: int) -> Any:
        return self._seq[index] if 0 <= index < len(self._seq) else None

    def getNamedItem(self, name: str) -> Any:
        return next((node for node in self._seq if node.nodeName == name), None)

    def getNamedItemNS(self, namespaceURI: Any, localName: str) -> Any:
        return next(
            (node for node in self._seq if (node.namespaceURI, node.localName) == (namespaceURI, localName)), None
        )

    def __getitem__(self, key: Any) -> Any:
        if (node := self.getNamedItemNS(*key) if isinstance(key, tuple) else self.getNamedItem(key)) is None:
            raise KeyError(key)
        return node

    def _refuse(self, *args: Any) -> None:
        raise NoModificationAllowedErr("NamedNodeMap instance is read-only")

    setNamedItem = setNamedItemNS = removeNamedItem = removeNamedItemNS = _refuse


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
        twin = Entity(self.nodeName, self.publicId, self.systemId, self.notationName)
        twin.actualEncoding, twin.encoding, twin.version = self.actualEncoding, self.encoding, self.version
        return twin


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
        twin.ownerDocument = document
        if document is not None:
            twin.publicId, twin.systemId = self.publicId, self.systemId
        if deep:
            twin.internalSubset = self.internalSubset
            twin.notations._seq += [node._clone(deep, document, operation) for node in self.notations._seq]
            twin.entities._seq += [node._clone(deep, document, operation) for node in self.entities._seq]
        self._notify(operation, twin)
        return twin

    def writexml(self, writer: Any, indent: str = "", addindent: str = "", newl: str = "") -> None:
        source = f"{newl}  SYSTEM '{self.systemId}'" if self.systemId else ""
        if self.publicId:
            source = f"{newl}  PUBLIC '{self.publicId}'{newl}  '{self.systemId}'"
        subset = "" if self.internalSubset is None else f" [{self.internalSubset}]"
        writer.write(f"<!DOCTYPE {self.name}{source}{subset}>{newl}")
