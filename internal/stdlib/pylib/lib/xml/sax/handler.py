"""The handlers that a reader calls, which do nothing until overridden, and the names of features and properties."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

version = "2.0beta"

all_features = [
    f"http://xml.org/sax/features/{name}"
    for name in "namespaces namespace-prefixes string-interning validation external-general-entities "
    "external-parameter-entities".split()
]
feature_namespaces, feature_namespace_prefixes, feature_string_interning, feature_validation = all_features[:4]
feature_external_ges, feature_external_pes = all_features[4:]
all_properties = [
    *[
        f"http://xml.org/sax/properties/{name}"
        for name in "lexical-handler dom-node declaration-handler xml-string".split()
    ],
    *[f"http://www.python.org/sax/properties/{name}" for name in ("encoding", "interning-dict")],
]
property_lexical_handler, property_dom_node, property_declaration_handler, property_xml_string = all_properties[:4]
property_encoding, property_interning_dict = all_properties[4:]


class ErrorHandler:
    """Raises errors, and prints warnings."""

    def error(self, exception: Exception) -> None:
        raise exception

    def fatalError(self, exception: Exception) -> None:
        raise exception

    def warning(self, exception: Exception) -> None:
        print(exception)


class ContentHandler:
    """Is told of elements and text."""

    def __init__(self) -> None:
        self._locator = None

    def setDocumentLocator(self, locator: Any) -> None:
        self._locator = locator

    def startDocument(self) -> None: ...
    def endDocument(self) -> None: ...
    def startPrefixMapping(self, prefix: Any, uri: str) -> None: ...
    def endPrefixMapping(self, prefix: Any) -> None: ...
    def startElement(self, name: str, attrs: Any) -> None: ...
    def endElement(self, name: str) -> None: ...
    def startElementNS(self, name: tuple[Any, str], qname: Any, attrs: Any) -> None: ...
    def endElementNS(self, name: tuple[Any, str], qname: Any) -> None: ...
    def characters(self, content: str) -> None: ...
    def ignorableWhitespace(self, whitespace: str) -> None: ...
    def processingInstruction(self, target: str, data: str) -> None: ...
    def skippedEntity(self, name: str) -> None: ...


class DTDHandler:
    """Is told of notations and unparsed entities."""

    def notationDecl(self, name: str, publicId: Any, systemId: Any) -> None: ...
    def unparsedEntityDecl(self, name: str, publicId: Any, systemId: Any, ndata: str) -> None: ...


class EntityResolver:
    """Says where an external entity is."""

    def resolveEntity(self, publicId: Any, systemId: Any) -> Any:
        return systemId


class LexicalHandler:
    """Is told of comments, and of where the DTD and CDATA sections start and end."""

    def comment(self, content: str) -> None: ...
    def startDTD(self, name: str, public_id: Any, system_id: Any) -> None: ...
    def endDTD(self) -> None: ...
    def startCDATA(self) -> None: ...
    def endCDATA(self) -> None: ...
