"""HTTP connections, which coil does not offer. Headers can be parsed."""

import _lazy
import _unoffered

from . import HTTPStatus

responses = {status: status.phrase for status in HTTPStatus}
globals().update(HTTPStatus.__members__)


class HTTPException(Exception):
    pass


class IncompleteRead(HTTPException):
    def __init__(self, partial: bytes, expected: int | None = None) -> None:
        self.args, self.partial, self.expected = (partial,), partial, expected

    def __repr__(self) -> str:
        more = "" if self.expected is None else f", {self.expected} more expected"
        return f"{type(self).__name__}({len(self.partial)} bytes read{more})"

    __str__ = __repr__


error = HTTPException
_MAXLINE, _MAXHEADERS = 65536, 100
__getattr__, __dir__ = _lazy.parts(globals(), {"http._headers": "HTTPMessage parse_headers"})

_unoffered.declare(
    globals(), "networking", constants="HTTP_PORT=80 HTTPS_PORT=443",
    classes="HTTPConnection HTTPSConnection:HTTPConnection HTTPResponse",
    errors="""NotConnected:error InvalidURL:error UnknownProtocol:error UnknownTransferEncoding:error
        UnimplementedFileMode:error LineTooLong:error BadStatusLine:error ImproperConnectionState:error
        CannotSendRequest:ImproperConnectionState CannotSendHeader:ImproperConnectionState
        ResponseNotReady:ImproperConnectionState RemoteDisconnected:ConnectionResetError,BadStatusLine""",
)
