"""A small implementation of the DOM."""

from . import (
    EMPTY_NAMESPACE,
    XMLNS_NAMESPACE,
    HierarchyRequestErr,
    InvalidCharacterErr,
    NamespaceErr,
    NotSupportedErr,
    UserDataHandler,
    WrongDocumentErr,
    domreg,
)
from ._doctype import DocumentType, Entity, Notation, ReadOnlySequentialNamedNodeMap  # noqa: F401
from ._elements import CONTENT, Attr, Element, NamedNodeMap, TypeInfo  # noqa: F401
from ._leaves import CDATASection, CharacterData, Comment, ProcessingInstruction, Text  # noqa: F401
from ._node import Node, Searchable, split_name
from .minicompat import NodeList, read_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class DocumentFragment(Node):
    """Nodes that are inserted together."""

    nodeType, nodeName = Node.DOCUMENT_FRAGMENT_NODE, "#document-fragment"
    _child_node_types = (*CONTENT, Node.NOTATION_NODE)

    def __init__(self) -> None:
        self.childNodes = NodeList()

    def _copy(self, document: Any) -> Any:
        return DocumentFragment()


class DOMImplementation:
    """Makes documents."""

    def hasFeature(self, feature: str, version: str | None) -> bool:
        return feature.lower() in ("core", "xml") and version in (None, "", "1.0", "2.0")

    def getInterface(self, feature: str) -> Any:
        return self if self.hasFeature(feature, None) else None

    def createDocumentType(self, qualifiedName: str | None, publicId: Any, systemId: Any) -> DocumentType:
        doctype = DocumentType(qualifiedName)
        doctype.publicId, doctype.systemId = publicId, systemId
        return doctype

    def createDocument(self, namespaceURI: Any, qualifiedName: Any, doctype: Any) -> Document:
        if doctype and doctype.parentNode is not None:
            raise WrongDocumentErr("doctype object owned by another DOM tree")
        document = Document()
        document.implementation = self
        if namespaceURI is None and qualifiedName is None and doctype is None:
            return document
        if not qualifiedName:
            raise InvalidCharacterErr("Element with no name")
        prefix = split_name(qualifiedName)[0]
        if prefix == "xml" and namespaceURI != "http://www.w3.org/XML/1998/namespace":
            raise NamespaceErr("illegal use of 'xml' prefix")
        if prefix and not namespaceURI:
            raise NamespaceErr("illegal use of prefix without namespaces")
        if doctype:
            document.doctype = document.appendChild(document._own(doctype))
        document.appendChild(document.createElementNS(namespaceURI, qualifiedName))
        return document


class Document(Searchable):
    """A whole document, which makes the other nodes."""

    nodeType, nodeName = Node.DOCUMENT_NODE, "#document"
    _child_node_types = (
        Node.ELEMENT_NODE,
        Node.PROCESSING_INSTRUCTION_NODE,
        Node.COMMENT_NODE,
        Node.DOCUMENT_TYPE_NODE,
    )
    implementation = DOMImplementation()
    doctype: Any = None
    encoding: Any = None
    standalone: Any = None
    version: Any = None
    actualEncoding = documentURI = errorHandler = None
    strictErrorChecking = async_ = False
    documentElement = read_only(
        lambda self: next((node for node in self.childNodes if node.nodeType == Node.ELEMENT_NODE), None),
        "documentElement",
    )

    def __init__(self) -> None:
        self.childNodes = NodeList()
        # From the DTD: the type of each (element, attribute), and the elements that may hold only elements.
        self._attribute_types: dict[tuple[str, str], str] = {}
        self._element_content: set[str] = set()

    def _check_child(self, child: Any, replaced: Any) -> None:
        super()._check_child(child, replaced)
        if child.nodeType == Node.ELEMENT_NODE and self.documentElement not in (None, child, replaced):
            raise HierarchyRequestErr("two document elements disallowed")

    def cloneNode(self, deep: Any) -> Any:
        if not deep:
            return None
        twin = self.implementation.createDocument(None, None, None)
        twin.encoding, twin.standalone, twin.version = self.encoding, self.standalone, self.version
        twin._attribute_types, twin._element_content = self._attribute_types, self._element_content
        for child in self.childNodes:
            twin.appendChild(child._clone(deep, twin, UserDataHandler.NODE_CLONED))
            if child.nodeType == Node.DOCUMENT_TYPE_NODE:
                twin.doctype = twin.lastChild
        self._notify(UserDataHandler.NODE_CLONED, twin)
        return twin

    def importNode(self, node: Any, deep: Any) -> Any:
        if node.nodeType in (Node.DOCUMENT_NODE, Node.DOCUMENT_TYPE_NODE):
            raise NotSupportedErr(f"cannot import document {'type ' * (node.nodeType != Node.DOCUMENT_NODE)}nodes")
        operation = UserDataHandler.NODE_CLONED if node.ownerDocument is self else UserDataHandler.NODE_IMPORTED
        return node._clone(deep, self, operation)

    def _own(self, node: Any) -> Any:
        node.ownerDocument = self
        return node

    def _own_text(self, node: CharacterData) -> Any:
        if not isinstance(node.data, str):
            raise TypeError("node contents must be a string")
        return self._own(node)

    def createDocumentFragment(self) -> DocumentFragment:
        return self._own(DocumentFragment())

    def createElement(self, tagName: str) -> Element:
        return self._own(Element(tagName))

    def createElementNS(self, namespaceURI: Any, qualifiedName: str) -> Element:
        return self._own(Element(qualifiedName, namespaceURI, split_name(qualifiedName)[0]))

    def createAttribute(self, qName: str) -> Attr:
        return self._own(Attr(qName))

    def createAttributeNS(self, namespaceURI: Any, qualifiedName: str) -> Attr:
        return self._own(Attr(qualifiedName, namespaceURI, None, split_name(qualifiedName)[0]))

    def createTextNode(self, data: str) -> Text:
        return self._own_text(Text(data))

    def createCDATASection(self, data: str) -> CDATASection:
        return self._own_text(CDATASection(data))

    def createComment(self, data: str) -> Comment:
        return self._own(Comment(data))

    def createProcessingInstruction(self, target: str, data: str) -> ProcessingInstruction:
        return self._own(ProcessingInstruction(target, data))

    def getElementById(self, id: str) -> Element | None:
        elements = (node for node in self._descendants() if node.nodeType == Node.ELEMENT_NODE)
        return next((e for e in elements for node in e._attrs.values() if node.value == id and node.isId), None)

    def renameNode(self, n: Any, namespaceURI: Any, name: str) -> Any:
        if n.ownerDocument is not self:
            raise WrongDocumentErr(
                f"cannot rename nodes from other documents;\nexpected {self},\nfound {n.ownerDocument}"
            )
        if n.nodeType not in (Node.ELEMENT_NODE, Node.ATTRIBUTE_NODE):
            raise NotSupportedErr("renameNode() only applies to element and attribute nodes")
        prefix = None if namespaceURI == EMPTY_NAMESPACE else split_name(name)[0]
        if namespaceURI not in (EMPTY_NAMESPACE, XMLNS_NAMESPACE) and "xmlns" in (prefix, name):
            raise NamespaceErr("illegal use of 'xmlns' prefix" if prefix else "illegal use of the 'xmlns' attribute")
        n._local = None if namespaceURI == EMPTY_NAMESPACE else split_name(name)[1]
        if n.nodeType == Node.ELEMENT_NODE:
            n.tagName, n.namespaceURI, n.prefix = name, namespaceURI, prefix
            return n
        element, is_id = n.ownerElement, n._marked_id
        n.unlink()
        n.name, n.namespaceURI, n._prefix, n._marked_id = name, namespaceURI, prefix, is_id
        if element is not None:
            element.setAttributeNode(n)
        return n

    def writexml(
        self,
        writer: Any,
        indent: str = "",
        addindent: str = "",
        newl: str = "",
        encoding: str | None = None,
        standalone: bool | None = None,
    ) -> None:
        facts = [f'encoding="{encoding}"'] if encoding else []
        if standalone is not None:
            facts.append(f'standalone="{"yes" if standalone else "no"}"')
        writer.write(f'<?xml version="1.0" {" ".join(facts)}?>{newl}')
        for child in self.childNodes:
            child.writexml(writer, indent, addindent, newl)


def getDOMImplementation(features: Any = None) -> DOMImplementation | None:
    return Document.implementation if domreg.offers(Document.implementation, features or ()) else None


def _do_pulldom_parse(parse: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Document:
    events = parse(*args, **options)
    _, document = events.getEvent()
    events.expandNode(document)
    return document


def parse(file: Any, parser: Any = None, bufsize: int | None = None) -> Document:
    from . import expatbuilder

    if parser is None and not bufsize:
        return expatbuilder.parse(file)
    from . import pulldom

    return _do_pulldom_parse(pulldom.parse, (file, parser, bufsize), {})


def parseString(string: Any, parser: Any = None) -> Document:
    from . import expatbuilder

    if parser is None:
        return expatbuilder.parseString(string)
    from . import pulldom

    return _do_pulldom_parse(pulldom.parseString, (string, parser), {})
