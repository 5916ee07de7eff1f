"""What can be wrong with a message. Errors are raised; defects are recorded on it while it is parsed."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class MessageError(Exception):
    """The base of this package's errors."""


class MessageParseError(MessageError):
    """A message cannot be parsed."""


class HeaderParseError(MessageParseError):
    """A header cannot be parsed."""


class BoundaryError(MessageParseError):
    """A closing boundary is missing."""


class MultipartConversionError(MessageError, TypeError):
    """A part was attached to a message that takes none."""


class CharsetError(MessageError):
    """A character set has an impossible name."""


class HeaderWriteError(MessageError):
    """A folded header would not read back as one header."""


class MessageDefect(ValueError):
    """The base of the faults that a parser works around."""

    def __init__(self, line: Any = None) -> None:
        if line is not None:
            super().__init__(line)
        self.line = line


class NoBoundaryInMultipartDefect(MessageDefect):
    """A multipart message has no boundary parameter."""


class StartBoundaryNotFoundDefect(MessageDefect):
    """The declared boundary never opens a part."""


class CloseBoundaryNotFoundDefect(MessageDefect):
    """The last part is never closed."""


class FirstHeaderLineIsContinuationDefect(MessageDefect):
    """The headers start with an indented line."""


class MisplacedEnvelopeHeaderDefect(MessageDefect):
    """A Unix "From " line stands among the headers."""


class MissingHeaderBodySeparatorDefect(MessageDefect):
    """The body starts with no blank line before it."""


MalformedHeaderDefect = MissingHeaderBodySeparatorDefect


class MultipartInvariantViolationDefect(MessageDefect):
    """A multipart message has no parts."""


class InvalidMultipartContentTransferEncodingDefect(MessageDefect):
    """A multipart message claims to be encoded as a whole."""


class UndecodableBytesDefect(MessageDefect):
    """A header has bytes that are no text."""


class InvalidBase64PaddingDefect(MessageDefect):
    """Base64 lacks its padding."""


class InvalidBase64CharactersDefect(MessageDefect):
    """Base64 has characters outside its alphabet."""


class InvalidBase64LengthDefect(MessageDefect):
    """Base64 has a length that no data gives."""


class HeaderDefect(MessageDefect):
    """The base of the faults within one header."""

    def __init__(self, *args: Any, **kw: Any) -> None:
        super().__init__(*args, **kw)


class InvalidHeaderDefect(HeaderDefect):
    """A header breaks its grammar."""


class HeaderMissingRequiredValue(HeaderDefect):
    """A header that needs a value is empty."""


class NonPrintableDefect(HeaderDefect):
    """A header has control characters."""

    def __init__(self, non_printables: Any) -> None:
        super().__init__(non_printables)
        self.non_printables = non_printables

    def __str__(self) -> str:
        return f"the following ASCII non-printables found in header: {self.non_printables}"


class ObsoleteHeaderDefect(HeaderDefect):
    """A header uses syntax that RFC 5322 calls obsolete."""


class NonASCIILocalPartDefect(HeaderDefect):
    """An address is not ASCII before its @."""


class InvalidDateDefect(HeaderDefect):
    """A date cannot be read."""
