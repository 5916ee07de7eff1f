"""The exceptions of SAX."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SAXException(Exception):
    """A message, and perhaps the exception behind it."""

    def __init__(self, msg: str, exception: Any = None) -> None:
        super().__init__(msg)
        self._msg, self._exception = msg, exception

    def __str__(self) -> str:
        return self._msg

    def getMessage(self) -> str:
        return self._msg

    def getException(self) -> Any:
        return self._exception


class SAXParseException(SAXException):
    """A fault at a place in a document."""

    def __init__(self, msg: str, exception: Any, locator: Any) -> None:
        super().__init__(msg, exception)
        self._locator = locator
        self._place = locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber()

    def __str__(self) -> str:
        file, line, column = ["?" if part is None else part for part in self._place]
        return f"{'<unknown>' if self._place[0] is None else file}:{line}:{column}: {self._msg}"

    def getPublicId(self) -> Any:
        return self._locator.getPublicId()

    def getSystemId(self) -> Any:
        return self._place[0]

    def getLineNumber(self) -> Any:
        return self._place[1]

    def getColumnNumber(self) -> Any:
        return self._place[2]


class SAXNotRecognizedException(SAXException):
    """A reader does not know a feature or property."""


class SAXNotSupportedException(SAXException):
    """A reader cannot do what was asked."""


class SAXReaderNotAvailable(SAXNotSupportedException):
    """A parser's module cannot work here."""
