"""Writes a message out as text or bytes."""

import copy
import io
import re
import sys
import time

from . import _raw
from .errors import HeaderWriteError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BytesGenerator", "DecodedGenerator", "Generator"]


class Generator:
    """Writes to a text file. A subclass may define _handle_MAINTYPE_SUBTYPE or _handle_MAINTYPE."""

    _Buffer: Any = io.StringIO

    def __init__(
        self, outfp: Any, mangle_from_: bool | None = None, maxheaderlen: int | None = None, *, policy: Any = None
    ) -> None:
        self._fp, self.maxheaderlen, self.policy = outfp, maxheaderlen, policy
        self._mangle_from_ = (policy is None or policy.mangle_from_) if mangle_from_ is None else mangle_from_
        self._NL = "\n"

    def write(self, s: str) -> None:
        self._fp.write(s)

    def clone(self, fp: Any) -> Any:
        return type(self)(fp, self._mangle_from_, None, policy=self.policy)

    def flatten(self, msg: Any, unixfrom: bool = False, linesep: str | None = None) -> None:
        saved = self.policy, msg.policy
        policy = self.policy or msg.policy
        if linesep is not None:
            policy = policy.clone(linesep=linesep)
        if self.maxheaderlen is not None:
            policy = policy.clone(max_line_length=self.maxheaderlen)
        self.policy = msg.policy = policy
        self._NL = policy.linesep
        try:
            if unixfrom:
                self.write((msg.get_unixfrom() or f"From nobody {time.ctime()}") + self._NL)
            self._write(msg)
        finally:
            self.policy, msg.policy = saved

    def _write(self, msg: Any) -> None:
        # The body comes first, since writing it may choose the boundary that a header names.
        msg, out, self._fp = self._sendable(msg), self._fp, self._Buffer()
        try:
            self._dispatch(msg)
        finally:
            body, self._fp = self._fp, out
        if hasattr(msg, "_write_headers"):
            msg._write_headers(self)
        else:
            self._write_headers(msg)
        out.write(body.getvalue())

    def _sendable(self, msg: Any) -> Any:
        """Return the message, or a copy with a transfer encoding if its payload has bytes that cannot be written."""
        if not (isinstance(msg._payload, str) and _raw.has_raw(msg._payload)) or not msg.get_param("charset"):
            return msg
        twin = copy.copy(msg)
        del twin["content-transfer-encoding"]
        twin.set_payload(msg._payload, msg.get_param("charset"))
        encoding, kind = twin["content-transfer-encoding"], twin["content-type"]
        twin._headers = msg._headers[:]
        twin.replace_header("content-type", kind)
        if "content-transfer-encoding" in twin:
            twin.replace_header("content-transfer-encoding", encoding)
        else:
            twin["Content-Transfer-Encoding"] = encoding
        return twin

    def _dispatch(self, msg: Any) -> None:
        maintype, subtype = msg.get_content_type().replace("-", "_").split("/")
        general = getattr(self, f"_handle_{maintype}", self._handle_text)
        getattr(self, f"_handle_{maintype}_{subtype}", general)(msg)

    def _fold(self, name: str, value: Any) -> str:
        return self.policy.fold(name, value)

    def _write_headers(self, msg: Any) -> None:
        for name, value in msg.raw_items():
            folded = self._fold(name, value)
            if self.policy.verify_generated_headers:
                if not folded.endswith(self._NL):
                    raise HeaderWriteError(f"folded header does not end with {self._NL!r}: {folded!r}")
                if re.search(r"\r\n[^ \t]|\r[^ \n\t]|\n[^ \t]", folded.removesuffix(self._NL)):
                    raise HeaderWriteError(f"folded header contains newline: {folded!r}")
            self._write_folded(folded)
        self.write(self._NL)

    def _write_folded(self, folded: str) -> None:
        self.write(folded)

    def _write_lines(self, text: str) -> None:
        if self._mangle_from_:
            text = re.sub("(?m)^From ", ">From ", text)
        self.write(self._NL.join(_raw.lines_of(text)))

    def _text_of(self, msg: Any) -> Any:
        return msg.get_payload()

    def _handle_text(self, msg: Any) -> None:
        if isinstance(payload := self._text_of(msg), str):
            self._write_lines(payload)
        elif payload is not None:
            raise TypeError(f"string payload expected: {type(payload)}")

    def _render(self, part: Any) -> str:
        out = self._Buffer()
        self.clone(out).flatten(part, unixfrom=False, linesep=self._NL)
        text = out.getvalue()
        return text if isinstance(text, str) else _raw.from_bytes(text)

    def _handle_multipart(self, msg: Any) -> None:
        parts = self._text_of(msg)
        if isinstance(parts, str):  # its boundary was never found
            self.write(parts)
            return
        texts = [self._render(part) for part in (parts if isinstance(parts, list) else filter(None, [parts]))]
        boundary, end = msg.get_boundary(), self._NL
        if not boundary:
            msg.set_boundary(boundary := self._make_boundary(end.join(texts)))
        if msg.preamble is not None:
            self._write_lines(msg.preamble)
            self.write(end)
        for text in texts or [""]:
            self.write(f"--{boundary}{end}{text}{end}")
        self.write(f"--{boundary}--{end}")
        if msg.epilogue is not None:
            self._write_lines(msg.epilogue)

    def _handle_multipart_signed(self, msg: Any) -> None:
        policy = self.policy
        self.policy = policy.clone(max_line_length=0)  # refolding would break the signature
        try:
            self._handle_multipart(msg)
        finally:
            self.policy = policy

    def _handle_message_delivery_status(self, msg: Any) -> None:
        self.write(self._NL.join([self._render(part).removesuffix(self._NL) for part in msg.get_payload()]))

    def _handle_message(self, msg: Any) -> None:
        self.write(self._render(msg.get_payload(0)) if msg.is_multipart() else msg._payload)

    @classmethod
    def _make_boundary(cls, text: str | None = None) -> str:
        import random

        boundary = stem = f"==============={random.randrange(sys.maxsize):019}=="
        number = 0
        while text and f"--{boundary}" in text:
            boundary, number = f"{stem}.{number}", number + 1
        return boundary


class BytesGenerator(Generator):
    """Writes to a binary file, where bytes that were never decoded can go as they came."""

    _Buffer = io.BytesIO

    def write(self, s: str) -> None:
        self._fp.write(_raw.to_bytes(s))

    def _fold(self, name: str, value: Any) -> str:
        return _raw.from_bytes(self.policy.fold_binary(name, value))

    def _sendable(self, msg: Any) -> Any:
        return super()._sendable(msg) if self.policy.cte_type == "7bit" else msg

    def _text_of(self, msg: Any) -> Any:
        keeps_raw = isinstance(msg._payload, str) and self.policy.cte_type != "7bit" and _raw.has_raw(msg._payload)
        return msg._payload if keeps_raw else msg.get_payload()


class DecodedGenerator(Generator):
    """Writes the text parts, and a line in place of any other."""

    def __init__(
        self,
        outfp: Any,
        mangle_from_: bool | None = None,
        maxheaderlen: int | None = None,
        fmt: str | None = None,
        *,
        policy: Any = None,
    ) -> None:
        super().__init__(outfp, mangle_from_, maxheaderlen, policy=policy)
        self._fmt = "[Non-text (%(type)s) part of message omitted, filename %(filename)s]" if fmt is None else fmt

    def _sendable(self, msg: Any) -> Any:
        return msg

    def _dispatch(self, msg: Any) -> None:
        for part in msg.walk():
            maintype = part.get_content_maintype()
            if maintype == "text":
                self.write(f"{part.get_payload()}\n")
            elif maintype != "multipart":
                facts = {
                    "type": part.get_content_type(),
                    "maintype": maintype,
                    "subtype": part.get_content_subtype(),
                    "filename": part.get_filename("[no filename]"),
                    "description": part.get("Content-Description", "[no description]"),
                    "encoding": part.get("Content-Transfer-Encoding", "[no encoding]"),
                }
                self.write(f"{self._fmt % facts}\n")
