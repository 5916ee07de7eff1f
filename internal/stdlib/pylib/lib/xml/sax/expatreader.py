"""The SAX parser, built on pyexpat."""

import pyexpat

from . import handler, saxutils, xmlreader
from ._exceptions import SAXNotSupportedException, SAXParseException
from .xmlreader import AttributesImpl, AttributesNSImpl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REFUSALS = {
    handler.feature_validation: "expat does not support validation",
    handler.feature_namespace_prefixes: "expat does not report namespace prefixes",
    handler.feature_external_pes: "expat does not read external parameter entities",
}


def _split(name: str) -> tuple[tuple[Any, str], str]:
    """Return (namespace, local name), and the name as it was written."""
    if " " not in name:
        return (None, name), name
    uri, local, *prefix = name.split(" ")
    return (uri, local), ":".join([*prefix, local])


class ExpatParser(xmlreader.IncrementalParser, xmlreader.Locator):
    """A reader that is also its own locator."""

    def __init__(self, namespaceHandling: Any = 0, bufsize: int = 2**16 - 20) -> None:
        super().__init__(bufsize)
        self._source = xmlreader.InputSource()
        self._parser: Any = None
        self._parsing = False
        self._features = dict.fromkeys(handler.all_features, 0) | {handler.feature_namespaces: namespaceHandling}
        self._properties: dict[str, Any] = dict.fromkeys(
            (handler.property_lexical_handler, handler.property_interning_dict)
        )

    def getFeature(self, name: str) -> Any:
        return self._features[name] if name in self._features else super().getFeature(name)

    def setFeature(self, name: str, state: Any) -> None:
        if self._parsing:
            raise SAXNotSupportedException("Cannot set features while parsing")
        self.getFeature(name)
        if state and name in _REFUSALS:
            raise SAXNotSupportedException(_REFUSALS[name])
        self._features[name] = state

    def getProperty(self, name: str) -> Any:
        if name == handler.property_xml_string:
            if not self._parsing:
                raise SAXNotSupportedException("XML string cannot be returned when not parsing")
            return self._parser.GetInputContext()
        return self._properties[name] if name in self._properties else super().getProperty(name)

    def setProperty(self, name: str, value: Any) -> None:
        if name == handler.property_xml_string:
            raise SAXNotSupportedException(f"Property '{name}' cannot be set")
        self.getProperty(name)
        self._properties[name] = value
        if self._parsing:
            self._install_lexical_handler()

    def parse(self, source: Any) -> None:
        self._source = saxutils.prepare_input_source(source)
        try:
            self.reset()
            self._cont_handler.setDocumentLocator(self)
            super().parse(self._source)
        finally:
            self._close_source()

    def _close_source(self) -> None:
        for stream in (self._source.getCharacterStream(), self._source.getByteStream()):
            if stream is not None:
                stream.close()

    def prepareParser(self, source: Any) -> None:
        self.feed(b"")
        if source.getSystemId() is not None:
            self._parser.SetBase(source.getSystemId())

    def reset(self) -> None:
        namespaces, names = (
            self._features[handler.feature_namespaces],
            self._properties[handler.property_interning_dict],
        )
        parser: Any = pyexpat.ParserCreate(self._source.getEncoding(), " " if namespaces else None, names)
        self._parser, self._parsing = parser, False
        parser.namespace_prefixes = True
        parser.SetParamEntityParsing(pyexpat.XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE)
        # The handlers are looked up at each event, since a program may change them as it goes.
        parser.StartElementHandler = self.start_element_ns if namespaces else self.start_element
        parser.EndElementHandler = self.end_element_ns if namespaces else self.end_element
        parser.CharacterDataHandler = lambda text: self._cont_handler.characters(text)
        parser.ProcessingInstructionHandler = lambda *parts: self._cont_handler.processingInstruction(*parts)
        parser.StartNamespaceDeclHandler = lambda prefix, uri: self._cont_handler.startPrefixMapping(prefix, uri)
        parser.EndNamespaceDeclHandler = lambda prefix: self._cont_handler.endPrefixMapping(prefix)
        parser.SkippedEntityHandler = lambda name, is_parameter: self._cont_handler.skippedEntity(
            "%" * is_parameter + name
        )
        parser.NotationDeclHandler = lambda name, _, system, public: self._dtd_handler.notationDecl(
            name, public, system
        )
        parser.UnparsedEntityDeclHandler = self.unparsed_entity_decl
        if self._features[handler.feature_external_ges]:
            parser.ExternalEntityRefHandler = self._refuse_entity
        self._install_lexical_handler()

    def _refuse_entity(self, context: Any, base: Any, system: Any, public: Any) -> int:
        raise SAXNotSupportedException(f"coil does not read external entities, such as {system!r}")

    def _install_lexical_handler(self) -> None:
        parser, lexical = self._parser, self._properties[handler.property_lexical_handler]
        parser.CommentHandler = lexical and lexical.comment
        parser.StartCdataSectionHandler = lexical and lexical.startCDATA
        parser.EndCdataSectionHandler = lexical and lexical.endCDATA
        parser.StartDoctypeDeclHandler = lexical and (
            lambda name, system, public, _: lexical.startDTD(name, public, system)
        )
        parser.EndDoctypeDeclHandler = lexical and lexical.endDTD

    def feed(self, data: Any, isFinal: bool = False) -> None:
        if not self._parsing:
            self.reset()
            self._parsing = True
            self._cont_handler.startDocument()
        try:
            self._parser.Parse(data, isFinal)
        except pyexpat.ExpatError as error:
            self._err_handler.fatalError(SAXParseException(str(pyexpat.ErrorString(error.code)), error, self))

    def flush(self) -> None:
        if self._parsing:
            deferring = self._parser.GetReparseDeferralEnabled()
            self._parser.SetReparseDeferralEnabled(False)
            try:
                self.feed(b"")
            finally:
                self._parser.SetReparseDeferralEnabled(deferring)

    def close(self) -> None:
        if self._parsing:
            try:
                self.feed(b"", isFinal=True)
                self._cont_handler.endDocument()
            finally:
                self._parsing = False
                self._close_source()

    def getColumnNumber(self) -> Any:
        return self._parser and self._parser.ErrorColumnNumber

    def getLineNumber(self) -> Any:
        return self._parser.ErrorLineNumber if self._parser else 1

    def getPublicId(self) -> Any:
        return self._source.getPublicId()

    def getSystemId(self) -> Any:
        return self._source.getSystemId()

    def start_element(self, name: str, attrs: dict[str, str]) -> None:
        self._cont_handler.startElement(name, AttributesImpl(attrs))

    def end_element(self, name: str) -> None:
        self._cont_handler.endElement(name)

    def start_element_ns(self, name: str, attrs: dict[str, str]) -> None:
        written = dict(map(_split, attrs))
        self._cont_handler.startElementNS(
            _split(name)[0], None, AttributesNSImpl(dict(zip(written, attrs.values())), written)
        )

    def end_element_ns(self, name: str) -> None:
        self._cont_handler.endElementNS(_split(name)[0], None)

    def unparsed_entity_decl(self, name: str, base: Any, system: Any, public: Any, notation: str) -> None:
        self._dtd_handler.unparsedEntityDecl(name, public, system, notation)


def create_parser(*args: Any, **kwargs: Any) -> ExpatParser:
    return ExpatParser(*args, **kwargs)
