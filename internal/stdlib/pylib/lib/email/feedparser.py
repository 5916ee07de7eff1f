"""A parser that takes a message in pieces. It never fails on bad input: it records defects."""

import re

from . import _raw, errors
from ._policybase import compat32
from .message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BytesFeedParser", "FeedParser"]

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_HEADER = re.compile(r"From |[!-9;-~]*:|[\t ]")


def _chomp(text: str) -> str:
    return text.removesuffix("\n").removesuffix("\r")


class FeedParser:
    """Collects text, and parses it when it is closed."""

    def __init__(self, _factory: Any = None, *, policy: Any = compat32) -> None:
        self.policy = policy
        self._factory = _factory or policy.message_factory or Message
        self._factory_options = {"policy": policy}
        if _factory is not None:
            try:
                _factory(policy=policy)
            except TypeError:
                self._factory_options = {}
        self._pieces: list[str] = []
        self._headersonly = False

    def _set_headersonly(self) -> None:
        self._headersonly = True

    def feed(self, data: Any) -> None:
        self._pieces.append(data)

    def close(self) -> Any:
        lines = _LINE.findall("".join(self._pieces))
        self._pieces.clear()
        return self._message(lines, None)

    def _message(self, lines: list[str], parent: Any) -> Any:
        message = self._factory(**self._factory_options)
        if parent is not None:
            if parent.get_content_type() == "multipart/digest":
                message.set_default_type("message/rfc822")
            parent.attach(message)
        body = self._headers(message, lines)
        kind = "" if self._headersonly else message.get_content_type()
        if kind == "message/delivery-status":  # blocks of headers, with blank lines between them
            blanks = [at for at, line in enumerate(body) if line[0] in "\r\n"]
            for start, end in zip([-1, *blanks], [*blanks, len(body)]):
                if start + 1 < len(body) or start < 0:
                    self._message(body[start + 1 : end], message)
        elif kind.startswith("message/"):
            self._message(body, message)
        elif kind.startswith("multipart/"):
            self._parts(message, body)
            if parent is None and not message.is_multipart():
                self.policy.handle_defect(message, errors.MultipartInvariantViolationDefect())
        else:
            message.set_payload("".join(body))
        return message

    def _headers(self, message: Any, lines: list[str]) -> list[str]:
        """Store the headers that lines start with, and return the lines of the body."""
        count = next((at for at, line in enumerate(lines) if not _HEADER.match(line)), len(lines))
        body = lines[count:]
        if body and body[0][0] in "\r\n":
            del body[0]
        elif body:
            self.policy.handle_defect(message, errors.MissingHeaderBodySeparatorDefect())
        headers: list[list[str]] = []
        continues = False
        for at, line in enumerate(lines[:count]):
            if line[0] in " \t":
                if continues:
                    headers[-1].append(line)
                else:
                    self.policy.handle_defect(message, errors.FirstHeaderLineIsContinuationDefect(line))
            elif continues := not line.startswith(("From ", ":")):
                headers.append([line])
            elif line[0] == ":":
                self.policy.handle_defect(message, errors.InvalidHeaderDefect("Missing header name."))
            elif at == 0:
                message.set_unixfrom(_chomp(line))
            elif at == count - 1:
                body.insert(0, line)
            else:
                self.policy.handle_defect(message, errors.MisplacedEnvelopeHeaderDefect(line))
        for source in headers:
            message.set_raw(*self.policy.header_source_parse(source))
        return body

    def _parts(self, message: Any, lines: list[str]) -> None:
        boundary = message.get_boundary()
        if boundary is None:
            self.policy.handle_defect(message, errors.NoBoundaryInMultipartDefect())
            message.set_payload("".join(lines))
            return
        if str(message.get("content-transfer-encoding", "8bit")).lower() not in ("7bit", "8bit", "binary"):
            self.policy.handle_defect(message, errors.InvalidMultipartContentTransferEncodingDefect())
        fence, close = f"--{boundary}", None
        opens: list[int] = []
        for at, line in enumerate(lines):
            if line.startswith(fence) and (tail := line[len(fence) :].rstrip(" \t\r\n")) in ("", "--"):
                if tail and opens[-1:] != [at - 1]:
                    close = at
                    break
                opens.append(at)
        if not opens:
            self.policy.handle_defect(message, errors.StartBoundaryNotFoundDefect())
            message.set_payload("".join(lines[:close]))
            message.epilogue = ""
            return
        if opens[0]:
            message.preamble = _chomp("".join(lines[: opens[0]]))
        for start, end in zip(opens, [*opens[1:], close]):
            if end != start + 1:  # a repeated boundary opens no part
                self._give_up_line_end(self._message(lines[start + 1 : end], message))
        if close is None:
            self.policy.handle_defect(message, errors.CloseBoundaryNotFoundDefect())
        else:
            message.epilogue = "".join(lines[close + 1 :])

    def _give_up_line_end(self, part: Any) -> None:
        """Remove the line end that belongs to the boundary after a part."""
        while part.get_content_maintype() == "message" and part.is_multipart():
            part = part.get_payload()[-1]
        if part.get_content_maintype() == "multipart":
            part.epilogue = _chomp(part.epilogue) if part.epilogue else None
        elif isinstance(part._payload, str):
            part._payload = _chomp(part._payload)


class BytesFeedParser(FeedParser):
    """Takes bytes."""

    def feed(self, data: Any) -> None:
        super().feed(_raw.from_bytes(data))
