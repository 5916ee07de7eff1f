"""Builds a minidom document straight from the parser's events."""

import pyexpat

from . import XMLNS_NAMESPACE
from .minidom import Attr, CDATASection, Document, Element, Entity, Notation, Text
from .xmlbuilder import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ExpatBuilder:
    """Builds documents with no regard to namespaces. A subclass may extend install to set other handlers."""

    def __init__(self, options: Any = None) -> None:
        self._options = options or Options()
        for name, value in vars(self._options).items():
            if value != getattr(Options, name, value):
                raise NotImplementedError(f"coil's builder of documents does not offer the option {name}")
        self._parser: Any = None
        self.reset()

    def reset(self) -> None:
        self.document = Document()
        self.curNode: Any = self.document
        self._text: list[str] = []
        self._declarations: list[Attr] = []  # of namespaces, for the next element
        self._in_doctype = False

    def createParser(self) -> Any:
        return pyexpat.ParserCreate()

    def getParser(self) -> Any:
        if self._parser is None:
            self._parser = parser = self.createParser()
            parser.buffer_text = parser.specified_attributes = True
            self.install(parser)
        return self._parser

    def install(self, parser: Any) -> None:
        document = self.document
        parser.XmlDeclHandler = self._declaration
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartCdataSectionHandler = self._end_text
        parser.EndCdataSectionHandler = lambda: self._end_text(CDATASection)
        parser.CommentHandler = lambda text: self._add(document.createComment(text))
        parser.ProcessingInstructionHandler = lambda *parts: self._add(document.createProcessingInstruction(*parts))
        parser.StartDoctypeDeclHandler, parser.EndDoctypeDeclHandler = self._start_doctype, self._end_doctype
        parser.EntityDeclHandler, parser.NotationDeclHandler = self._entity, self._notation
        parser.ElementDeclHandler, parser.AttlistDeclHandler = self._element_type, self._attribute_type

    def _finish(self, read: Any) -> Document:
        try:
            read(self.getParser())
            return self.document
        finally:
            self._parser = None
            self.reset()

    def parseString(self, string: Any) -> Document:
        return self._finish(lambda parser: parser.Parse(string, True))

    def parseFile(self, file: Any) -> Document:
        def read(parser: Any) -> None:
            while data := file.read(1 << 16):
                parser.Parse(data, False)
            parser.Parse(b"", True)

        return self._finish(read)

    def _declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        self.document.version, self.document.encoding = version, encoding
        self.document.standalone = None if standalone < 0 else bool(standalone)

    def _add(self, node: Any) -> None:
        if self._text:
            self._end_text()
        if not self._in_doctype:
            node.ownerDocument = self.document
            self.curNode._link(node, len(self.curNode.childNodes))

    def _end_text(self, kind: Any = Text) -> None:
        if text := "".join(self._text):
            self._text.clear()
            self._add(kind(text))

    def _name(self, name: str) -> tuple[str, Any, Any]:
        """Return the name as it was written, its namespace and its prefix."""
        return name, None, None

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._add(element := Element(*self._name(name)))
        self.curNode = element
        for node in self._declarations:
            element._hold(node)
        self._declarations.clear()
        for key, value in attributes.items():
            written, uri, prefix = self._name(key)
            element._hold(node := Attr(written, uri, None, prefix))
            node.value = value

    def _end(self, name: str) -> None:
        self._end_text()
        self.curNode = self.curNode.parentNode

    def _start_doctype(self, name: str, system: Any, public: Any, has_subset: int) -> None:
        self.document.doctype = doctype = self.document.implementation.createDocumentType(name, public, system)
        self._add(doctype)
        self._in_doctype = bool(has_subset)

    def _end_doctype(self) -> None:
        if self._in_doctype:
            self.document.doctype.internalSubset, self._in_doctype = self._parser._internal_subset, False

    def _entity(
        self, name: str, is_parameter: int, value: Any, base: Any, system: Any, public: Any, notation: Any
    ) -> None:
        if not is_parameter:
            self.document.doctype.entities._seq.append(
                entity := self.document._own(Entity(name, public, system, notation))
            )
            if value is not None:
                entity.childNodes.append(self.document.createTextNode(value))

    def _notation(self, name: str, base: Any, system: Any, public: Any) -> None:
        self.document.doctype.notations._seq.append(self.document._own(Notation(name, public, system)))

    def _element_type(self, name: str, model: Any) -> None:
        if model[0] not in (pyexpat.model.XML_CTYPE_ANY, pyexpat.model.XML_CTYPE_MIXED):
            self.document._element_content.add(name)

    def _attribute_type(self, element: str, name: str, kind: str, default: Any, required: int) -> None:
        self.document._attribute_types.setdefault((element, name), kind)


class Namespaces:
    """Mixed in before a builder, puts its names in namespaces."""

    def _initNamespaces(self) -> None:
        self._declarations: list[Attr] = []

    def createParser(self) -> Any:
        parser: Any = pyexpat.ParserCreate(namespace_separator=" ")
        parser.namespace_prefixes = True
        parser.StartNamespaceDeclHandler = self.start_namespace_decl_handler
        return parser

    def start_namespace_decl_handler(self, prefix: str | None, uri: Any) -> None:
        node = Attr(f"xmlns:{prefix}" if prefix else "xmlns", XMLNS_NAMESPACE, None, prefix and "xmlns")
        node.value = uri
        self._declarations.append(node)

    def _name(self, name: str) -> tuple[str, Any, Any]:
        match name.split(" "):
            case uri, local, prefix:
                return f"{prefix}:{local}", uri, prefix
            case uri, local:
                return local, uri, None
        return name, None, None


class ExpatBuilderNS(Namespaces, ExpatBuilder):
    """Builds documents whose names are in namespaces."""


def parse(file: Any, namespaces: bool = True) -> Document:
    if isinstance(file, str):
        with open(file, "rb") as opened:
            return parse(opened, namespaces)
    return (ExpatBuilderNS if namespaces else ExpatBuilder)().parseFile(file)


def parseString(string: Any, namespaces: bool = True) -> Document:
    return (ExpatBuilderNS if namespaces else ExpatBuilder)().parseString(string)
