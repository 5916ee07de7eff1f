"""The headers of an HTTP message."""

from email.message import Message
from email.parser import Parser

from . import client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class HTTPMessage(Message):
    """Headers, read as those of a mail are."""

    __module__ = "http.client"


def parse_headers(fp: Any, _class: Any = HTTPMessage) -> Any:
    """Read headers from a binary file, as far as the empty line."""
    lines: list[bytes] = []
    while (line := fp.readline(client._MAXLINE + 1)) not in (b"", b"\n", b"\r\n"):
        if len(line) > client._MAXLINE:
            raise client.LineTooLong(f"got more than {client._MAXLINE} bytes when reading header line")
        lines.append(line)
        if len(lines) >= client._MAXHEADERS:
            raise client.HTTPException(f"got more than {client._MAXHEADERS} headers")
    return Parser(_class=_class).parsestr(b"".join(lines).decode("latin-1"))
