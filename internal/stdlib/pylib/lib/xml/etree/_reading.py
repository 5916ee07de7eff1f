"""From text to events to elements."""

import pyexpat
from collections import deque

from ._element import Comment, ElementTree, ProcessingInstruction, new_element

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_PUBLIC = "xml.etree.ElementTree"


class ParseError(SyntaxError):
    """A document is not well formed."""

    __module__ = _PUBLIC
    code: int
    position: tuple[int, int]


def _parse_error(message: str, code: int, line: int, column: int) -> ParseError:
    error = ParseError(message)
    error.code, error.position = code, (line, column)
    return error


class TreeBuilder:
    """The target of a parser that makes elements."""

    __module__ = _PUBLIC

    def __init__(
        self,
        element_factory: Any = None,
        *,
        comment_factory: Any = None,
        pi_factory: Any = None,
        insert_comments: bool = False,
        insert_pis: bool = False,
    ) -> None:
        self._factory = element_factory or new_element
        self._comment_factory, self._pi_factory = comment_factory or Comment, pi_factory or ProcessingInstruction
        self.insert_comments, self.insert_pis = insert_comments, insert_pis
        self._open: list[Any] = []
        self._pieces: list[str] = []  # the text since the last tag
        self._last: Any = None  # the element of that tag
        self._closed = False  # whether it was an end tag
        self._root: Any = None

    def data(self, data: str, /) -> None:
        self._pieces.append(data)

    def _place_text(self) -> None:
        pieces = self._pieces
        if self._last is not None:
            text = pieces[0] if len(pieces) == 1 else pieces[0][:0].join(pieces)
            if self._closed:
                self._last.tail = text
            else:
                self._last.text = text
        pieces.clear()

    def start(self, tag: Any, attrs: dict[Any, Any], /) -> Any:
        if self._pieces:
            self._place_text()
        element = self._last = self._factory(tag, attrs)
        if self._open:
            if self._factory is new_element:
                self._open[-1]._children.append(element)
            else:
                self._open[-1].append(element)
        elif self._root is None:
            self._root = element
        else:
            raise ParseError("multiple elements on top level")
        self._open.append(element)
        self._closed = False
        return element

    def end(self, tag: Any, /) -> Any:
        if self._pieces:
            self._place_text()
        if not self._open:
            raise IndexError("pop from empty stack")
        element = self._last = self._open.pop()
        self._closed = True
        return element

    def _leaf(self, element: Any, insert: bool) -> Any:
        if insert and self._open:
            if self._pieces:
                self._place_text()
            self._open[-1].append(element)
            self._last, self._closed = element, True
        return element

    def comment(self, text: str, /) -> Any:
        return self._leaf(self._comment_factory(text), self.insert_comments)

    def pi(self, target: str, text: str | None = None, /) -> Any:
        return self._leaf(self._pi_factory(target, text), self.insert_pis)

    def close(self) -> Any:
        return self._root


class XMLParser:
    """Calls whichever of start, end, data, comment, pi, start_ns, end_ns, doctype and close its target has."""

    __module__ = _PUBLIC

    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target = target = TreeBuilder() if target is None else target
        self.entity: dict[str, str] = {}
        self.version = "Expat {}.{}.{}".format(*pyexpat.version_info)
        parser: Any = pyexpat.ParserCreate(encoding, "}")
        self.parser = self._parser = parser
        parser._open_names_with_brace()
        parser.buffer_text = True
        parser.StartElementHandler = getattr(target, "start", None)
        parser.EndElementHandler = getattr(target, "end", None)
        parser.CharacterDataHandler = (
            target._pieces.append if type(target) is TreeBuilder else getattr(target, "data", None)
        )
        parser.CommentHandler = getattr(target, "comment", None)
        parser.ProcessingInstructionHandler = getattr(target, "pi", None)
        parser.SkippedEntityHandler = parser.ExternalEntityRefHandler = self._unknown_entity
        parser.StartDoctypeDeclHandler = self._doctype
        if hasattr(target, "start_ns"):
            parser.StartNamespaceDeclHandler = lambda prefix, uri: target.start_ns(prefix or "", uri or "")
        if hasattr(target, "end_ns"):
            parser.EndNamespaceDeclHandler = lambda prefix: target.end_ns(prefix or "")

    def _doctype(self, name: str, system: str | None, public: str | None, has_subset: int) -> None:
        if hasattr(self.target, "doctype"):
            self.target.doctype(name, public, system)
        elif hasattr(self, "doctype"):
            import warnings

            message = (
                "The doctype() method of XMLParser is ignored.  Define doctype() method on the TreeBuilder target."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=4)

    def _unknown_entity(self, name: str, *rest: Any) -> int:
        if name not in self.entity:
            line, column = self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber
            raise _parse_error(f"undefined entity &{name};: line {line}, column {column}", 11, line, column)
        if hasattr(self.target, "data"):
            self.target.data(self.entity[name])
        return 1

    def _setevents(self, events_queue: Any, events_to_report: Iterable[str]) -> None:
        """Also add (event, what the target returned) to a queue."""
        parser, target, add = self.parser, self.target, events_queue.append
        start, end = parser.StartElementHandler, parser.EndElementHandler
        start_ns = getattr(target, "start_ns", lambda *pair: pair)
        end_ns = getattr(target, "end_ns", lambda prefix: None)
        for event in events_to_report:
            match event:
                case "start":
                    parser.StartElementHandler = start and (lambda tag, attrib: add(("start", start(tag, attrib))))
                case "end":
                    parser.EndElementHandler = end and (lambda tag: add(("end", end(tag))))
                case "start-ns":
                    parser.StartNamespaceDeclHandler = lambda p, uri: add(("start-ns", start_ns(p or "", uri or "")))
                case "end-ns":
                    parser.EndNamespaceDeclHandler = lambda prefix: add(("end-ns", end_ns(prefix or "")))
                case "comment":
                    parser.CommentHandler = lambda text: add(("comment", target.comment(text)))
                case "pi":
                    parser.ProcessingInstructionHandler = lambda name, text: add(("pi", target.pi(name, text)))
                case _:
                    raise ValueError(f"unknown event '{event}'")

    def _parse(self, data: Any, final: bool) -> None:
        try:
            self.parser.Parse(data, final)
        except pyexpat.ExpatError as error:
            raise _parse_error(str(error), error.code, error.lineno, error.offset) from None

    def feed(self, data: Any, /) -> None:
        self._parse(data, False)

    def flush(self) -> None:
        deferring = self.parser.GetReparseDeferralEnabled()
        self.parser.SetReparseDeferralEnabled(False)
        try:
            self._parse(b"", False)
        finally:
            self.parser.SetReparseDeferralEnabled(deferring)

    def close(self) -> Any:
        self._parse(b"", True)
        return self.target.close() if hasattr(self.target, "close") else None


class XMLPullParser:
    """Takes data as it comes, and queues events."""

    __module__ = _PUBLIC

    def __init__(self, events: Iterable[str] | None = None, *, _parser: Any = None) -> None:
        self._events: deque[Any] = deque()
        self._parser = _parser or XMLParser()
        self._parser._setevents(self._events, ("end",) if events is None else events)

    def feed(self, data: Any) -> None:
        if self._parser is None:
            raise ValueError("feed() called after end of stream")
        try:
            self._parser.feed(data)
        except SyntaxError as error:  # raised in its turn, after the events before it
            self._events.append(error)

    def flush(self) -> None:
        if self._parser is None:
            raise ValueError("flush() called after end of stream")
        self._parser.flush()

    def _finish(self) -> Any:
        root, self._parser = self._parser.close(), None
        return root

    def close(self) -> None:
        self._finish()

    def read_events(self) -> Iterator[Any]:
        while self._events:
            if isinstance(event := self._events.popleft(), Exception):
                raise event
            yield event


class _Events:
    """What iterparse returns. Its root is set when the document ends."""

    def __init__(self, source: Any, parser: XMLPullParser) -> None:
        self.root = None
        self._owned = None if hasattr(source, "read") else open(source, "rb")
        self._events = self._read(self._owned or source, parser)

    def _read(self, file: Any, parser: XMLPullParser) -> Any:
        try:
            while data := file.read(16 * 1024):
                parser.feed(data)
                yield from parser.read_events()
            root = parser._finish()
            yield from parser.read_events()
            self.root = root
        finally:
            if self._owned:
                self._owned.close()

    def __iter__(self) -> _Events:
        return self

    def __next__(self) -> Any:
        return next(self._events)

    def close(self) -> None:
        self._events.close()
        if self._owned:
            self._owned.close()


def iterparse(source: Any, events: Iterable[str] | None = None, parser: Any = None) -> _Events:
    return _Events(source, XMLPullParser(events, _parser=parser))


def read_root(source: Any, parser: Any) -> Any:
    if not hasattr(source, "read"):
        with open(source, "rb") as file:
            return read_root(file, parser)
    parser = parser or XMLParser()
    while data := source.read(64 * 1024):
        parser.feed(data)
    return parser.close()


def parse(source: Any, parser: Any = None) -> ElementTree:
    tree = ElementTree()
    tree.parse(source, parser)
    return tree


def fromstringlist(sequence: Iterable[Any], parser: Any = None) -> Any:
    parser = parser or XMLParser()
    for text in sequence:
        parser.feed(text)
    return parser.close()


def XML(text: Any, parser: Any = None) -> Any:
    return fromstringlist((text,), parser)


fromstring = XML


def XMLID(text: Any, parser: Any = None) -> tuple[Any, dict[str, Any]]:
    root = XML(text, parser)
    return root, {element.get("id"): element for element in root.iter() if element.get("id")}
