"""Parsers of whole messages."""

from . import _raw
from ._policybase import compat32
from .feedparser import BytesFeedParser, FeedParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BytesFeedParser", "BytesHeaderParser", "BytesParser", "FeedParser", "HeaderParser", "Parser"]


class Parser:
    """Reads a message from text."""

    def __init__(self, _class: Any = None, *, policy: Any = compat32) -> None:
        self._class, self.policy = _class, policy

    def parse(self, fp: Any, headersonly: bool = False) -> Any:
        return Parser.parsestr(self, fp.read(), headersonly)

    def parsestr(self, text: str, headersonly: bool = False) -> Any:
        if not isinstance(text, (str, type(None))):
            raise TypeError(f"initial_value must be str or None, not {type(text).__name__}")
        parser = FeedParser(self._class, policy=self.policy)
        if headersonly:
            parser._set_headersonly()
        parser.feed(text or "")
        return parser.close()


class HeaderParser(Parser):
    """Leaves the body unparsed."""

    def parse(self, fp: Any, headersonly: bool = True) -> Any:
        return super().parse(fp, True)

    def parsestr(self, text: str, headersonly: bool = True) -> Any:
        return super().parsestr(text, True)


class BytesParser:
    """Reads a message from bytes."""

    def __init__(self, *args: Any, **kw: Any) -> None:
        self.parser = Parser(*args, **kw)

    def parse(self, fp: Any, headersonly: bool = False) -> Any:
        """Read a file as text files are read: every line then ends in a line feed."""
        return self.parser.parsestr("\n".join(_raw.lines_of(_raw.from_bytes(fp.read()))), headersonly)

    def parsebytes(self, text: bytes, headersonly: bool = False) -> Any:
        return self.parser.parsestr(_raw.from_bytes(text), headersonly)


class BytesHeaderParser(BytesParser):
    """Leaves the body unparsed."""

    def parse(self, fp: Any, headersonly: bool = True) -> Any:
        return super().parse(fp, True)

    def parsebytes(self, text: bytes, headersonly: bool = True) -> Any:
        return super().parsebytes(text, True)
