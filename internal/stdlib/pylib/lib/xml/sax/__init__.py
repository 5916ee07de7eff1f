"""The Simple API for XML: a parser calls a handler for each thing that it finds."""

import io

from ._exceptions import (
    SAXException,
    SAXNotRecognizedException,
    SAXNotSupportedException,
    SAXParseException,
    SAXReaderNotAvailable,
)
from .handler import ContentHandler, ErrorHandler
from .xmlreader import InputSource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "ContentHandler", "ErrorHandler", "InputSource", "SAXException", "SAXNotRecognizedException",
    "SAXNotSupportedException", "SAXParseException", "SAXReaderNotAvailable", "default_parser_list", "make_parser",
    "parse", "parseString",
]

default_parser_list = ["xml.sax.expatreader"]


def make_parser(parser_list: Iterable[str] = ()) -> Any:
    for name in (*parser_list, *default_parser_list):
        try:
            return __import__(name, fromlist=["create_parser"]).create_parser()
        except ImportError, SAXReaderNotAvailable:
            continue
    raise SAXReaderNotAvailable("No parsers found", None)


def parse(source: Any, handler: Any, errorHandler: Any = None) -> None:
    parser = make_parser()
    parser.setContentHandler(handler)
    parser.setErrorHandler(ErrorHandler() if errorHandler is None else errorHandler)
    parser.parse(source)


def parseString(string: Any, handler: Any, errorHandler: Any = None) -> None:
    parse(io.StringIO(string) if isinstance(string, str) else io.BytesIO(string), handler, errorHandler)
