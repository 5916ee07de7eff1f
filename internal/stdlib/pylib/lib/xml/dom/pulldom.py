"""A stream of (event, node), from which chosen parts can be built into trees."""

import io
from collections import deque

from ..sax import handler, make_parser
from . import XML_NAMESPACE, XMLNS_NAMESPACE, minidom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START_ELEMENT, END_ELEMENT = "START_ELEMENT", "END_ELEMENT"
START_DOCUMENT, END_DOCUMENT = "START_DOCUMENT", "END_DOCUMENT"
CHARACTERS, IGNORABLE_WHITESPACE = "CHARACTERS", "IGNORABLE_WHITESPACE"
COMMENT, PROCESSING_INSTRUCTION = "COMMENT", "PROCESSING_INSTRUCTION"
default_bufsize = 2**14 - 20


class PullDOM(handler.ContentHandler):
    """Queues a node for each SAX event. Nothing is queued before the root element, with which the document is made."""

    def __init__(self, documentFactory: Any = None) -> None:
        self.documentFactory = documentFactory or minidom.Document.implementation
        self.document: Any = None
        self.events: deque[tuple[str, Any]] = deque()
        self.elementStack: list[Any] = []
        self._early: list[tuple[str, str, Any]] = []
        self._prefixes: list[tuple[Any, str]] = [("xml", XML_NAMESPACE)]
        self._declared: list[tuple[Any, str]] = []

    def _report(self, event: str, node: Any) -> None:
        self.events.append((event, node))

    def startPrefixMapping(self, prefix: Any, uri: str) -> None:
        self._prefixes.append((prefix, uri))
        self._declared.append((prefix, uri))

    def endPrefixMapping(self, prefix: Any) -> None:
        self._prefixes.pop()

    def _written(self, uri: Any, local: str) -> str:
        prefix = next((prefix for prefix, bound in reversed(self._prefixes) if uri and bound == uri), None)
        return f"{prefix}:{local}" if prefix else local

    def _element(self, uri: Any, name: str) -> Any:
        if self.document is not None:
            return self.document.createElementNS(uri, name) if uri else self.document.createElement(name)
        self.document = self.documentFactory.createDocument(None, None, None)
        self._report(START_DOCUMENT, self.document)
        for event, factory, args in self._early:
            self._leaf(event, factory, *args)
        return self.document.appendChild(self._element(uri, name))

    def _open(self, element: Any) -> None:
        self._report(START_ELEMENT, element)
        self.elementStack.append(element)

    def startElementNS(self, name: tuple[Any, str], qname: Any, attrs: Any) -> None:
        element = self._element(name[0], qname or self._written(*name))
        for prefix, uri in self._declared:
            element.setAttributeNS(XMLNS_NAMESPACE, f"xmlns:{prefix}" if prefix else "xmlns", uri)
        self._declared.clear()
        for (uri, local), value in attrs.items():
            element.setAttributeNS(uri, self._written(uri, local), value)
        self._open(element)

    def startElement(self, name: str, attrs: Any) -> None:
        element = self._element(None, name)
        for key, value in attrs.items():
            element.setAttribute(key, value)
        self._open(element)

    def endElement(self, name: Any) -> None:
        self._report(END_ELEMENT, self.elementStack.pop())

    def endElementNS(self, name: Any, qname: Any) -> None:
        self.endElement(name)

    def _leaf(self, event: str, factory: str, *args: Any) -> None:
        if self.document is None:
            self._early.append((event, factory, args))
        else:
            self._report(event, getattr(self.document, factory)(*args))

    def characters(self, content: str) -> None:
        self._leaf(CHARACTERS, "createTextNode", content)

    def ignorableWhitespace(self, whitespace: str) -> None:
        self._leaf(IGNORABLE_WHITESPACE, "createTextNode", whitespace)

    def comment(self, s: str) -> None:
        self._leaf(COMMENT, "createComment", s)

    def processingInstruction(self, target: str, data: str) -> None:
        self._leaf(PROCESSING_INSTRUCTION, "createProcessingInstruction", target, data)

    def endDocument(self) -> None:
        self._report(END_DOCUMENT, self.document)

    def clear(self) -> None:
        self.document = None


class SAX2DOM(PullDOM):
    """Also joins the nodes into a whole document."""

    def _report(self, event: str, node: Any) -> None:
        if event not in (START_DOCUMENT, END_DOCUMENT, END_ELEMENT):
            (self.elementStack[-1] if self.elementStack else self.document).appendChild(node)
        super()._report(event, node)


class DOMEventStream:
    """Reads on whenever the events run out."""

    _ended = False

    def __init__(self, stream: Any, parser: Any, bufsize: int) -> None:
        self.stream, self.parser, self.bufsize = stream, parser, bufsize
        self.reset()

    def reset(self) -> None:
        self.pulldom, self._ended = PullDOM(), False
        self.parser.setFeature(handler.feature_namespaces, 1)
        self.parser.setContentHandler(self.pulldom)

    def __iter__(self) -> DOMEventStream:
        return self

    def __next__(self) -> tuple[str, Any]:
        if (event := self.getEvent()) is None:
            raise StopIteration
        return event

    def getEvent(self) -> Any:
        events = self.pulldom.events
        while not events and not self._ended:
            if not hasattr(self.parser, "feed"):
                self._ended = True
                self.parser.parse(self.stream)
            elif data := self.stream.read(self.bufsize):
                self.parser.feed(data)
            else:
                self._ended = True
                self.parser.close()
                if events and events[-1][0] == END_DOCUMENT:  # as on CPython, an incremental parser never reports it
                    events.pop()
        return events.popleft() if events else None

    def expandNode(self, node: Any) -> None:
        """Read to the node's end, and attach all that is within it."""
        parents = [node]
        for event, child in self:
            if child is node:
                return
            if event == END_ELEMENT:
                parents.pop()
            else:
                parents[-1].appendChild(child)
                if event == START_ELEMENT:
                    parents.append(child)

    def clear(self) -> None:
        self.pulldom.clear()
        self.parser = self.stream = None


def parse(stream_or_string: Any, parser: Any = None, bufsize: int | None = None) -> DOMEventStream:
    stream = open(stream_or_string, "rb") if isinstance(stream_or_string, str) else stream_or_string
    return DOMEventStream(stream, parser or make_parser(), bufsize or default_bufsize)


def parseString(string: Any, parser: Any = None) -> DOMEventStream:
    return parse(io.StringIO(string) if isinstance(string, str) else io.BytesIO(string), parser, len(string))
