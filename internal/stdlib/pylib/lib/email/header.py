"""Headers in several character sets (RFC 2047), for the policy compat32."""

import re

from . import _raw, base64mime, quoprimime
from .charset import UNKNOWN8BIT, Charset
from .errors import HeaderParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Header", "decode_header", "make_header"]

MAXLINELEN = 78
_SEPARATOR = (" ", "")  # between two runs; unlike a blank of the text, it is dropped at the end of a line
USASCII, UTF8 = Charset("us-ascii"), Charset("utf-8")
ecre = re.compile(r"=\?(?P<charset>[^?]*?)\?(?P<encoding>[qQbB])\?(?P<encoded>.*?)\?=", re.MULTILINE)


def _words(header: str) -> Iterator[tuple[Any, Any]]:
    """Yield plain text with None, and the bytes of each encoded word with its character set."""
    for line in header.splitlines():
        line, at = line.lstrip(), 0
        for word in ecre.finditer(line):
            if word.start() > at:
                yield line[at : word.start()], None
            at, text = word.end(), word["encoded"]
            if word["encoding"] in "qQ":
                data = quoprimime.header_decode(text).encode("raw-unicode-escape")
            else:
                try:
                    data = base64mime.decode(text + "=" * (-len(text) % 4))
                except ValueError:
                    raise HeaderParseError("Base64 decoding error") from None
            yield data, word["charset"].lower()
        if line[at:]:
            yield line[at:], None


def decode_header(header: Any) -> list[tuple[Any, Any]]:
    """Return the runs of a header, each with its character set or None."""
    if hasattr(header, "_chunks"):
        return [
            (_raw.to_bytes(text) if charset == UNKNOWN8BIT else text.encode(str(charset)), str(charset))
            for text, charset in header._chunks
        ]
    if not ecre.search(header):
        return [(header, None)]
    words = [*_words(header)]
    runs: list[tuple[list[bytes], Any]] = []
    for at, (data, charset) in enumerate(words):
        if charset is None:
            if data.isspace() and 0 < at < len(words) - 1 and None not in (words[at - 1][1], words[at + 1][1]):
                continue
            data = data.encode("raw-unicode-escape")
        if not runs or runs[-1][1] != charset:
            runs.append(([], charset))
        runs[-1][0].append(data)
    return [((b" " if charset is None else b"").join(pieces), charset) for pieces, charset in runs]


def make_header(
    decoded_seq: Any, maxlinelen: int | None = None, header_name: str | None = None, continuation_ws: str = " "
) -> Header:
    header = Header(None, None, maxlinelen, header_name, continuation_ws)
    for text, charset in decoded_seq:
        header.append(text, charset)
    return header


def _as_charset(charset: Any) -> Charset:
    return charset if isinstance(charset, Charset) else Charset(charset)


def _separates(character: str) -> bool:
    return character.isspace() or character in ("(", ")", "\\")


class Header:
    """A header's value, as runs of text that each have a character set."""

    def __init__(
        self,
        s: Any = None,
        charset: Any = None,
        maxlinelen: int | None = None,
        header_name: str | None = None,
        continuation_ws: str = " ",
        errors: str = "strict",
    ) -> None:
        self._charset = USASCII if charset is None else _as_charset(charset)
        self._continuation_ws = continuation_ws
        self._maxlinelen = MAXLINELEN if maxlinelen is None else maxlinelen
        self._headerlen = 0 if header_name is None else len(header_name) + len(": ")
        self._chunks: list[tuple[str, Charset]] = []
        if s is not None:
            self.append(s, self._charset, errors)

    def append(self, s: Any, charset: Any = None, errors: str = "strict") -> None:
        charset = self._charset if charset is None else _as_charset(charset)
        if not isinstance(s, str):
            codec = charset.input_codec or "us-ascii"
            s = _raw.from_bytes(s) if codec == UNKNOWN8BIT else s.decode(codec, errors)
        if charset.output_codec != UNKNOWN8BIT:
            try:
                s.encode(charset.output_codec or "us-ascii", errors)
            except UnicodeEncodeError:
                if charset.output_codec not in (None, "us-ascii"):
                    raise
                charset = UTF8
        self._chunks.append((s, charset))

    def _runs(self) -> Iterator[tuple[str, Charset, bool]]:
        """Join neighbours in one character set. With each run, say whether plain text touches it or its forerunner."""
        merged: list[tuple[str, Charset]] = []
        for text, charset in self._chunks:
            if merged and merged[-1][1] == charset:
                text = f"{merged.pop()[0]} {text}"
            merged.append((text, charset))
        self._chunks = merged
        for at, (text, charset) in enumerate(merged):
            before, other = merged[at - 1]
            edge = text[:1] if charset == "us-ascii" else before[-1:] if other == "us-ascii" else " "
            yield text, charset, at > 0 and not _separates(edge)

    def __str__(self) -> str:
        return "".join([
            " " * touches + (_raw.to_bytes(text).decode("ascii", "replace") if charset == UNKNOWN8BIT else text)
            for text, charset, touches in self._runs()
        ])

    def __eq__(self, other: object) -> bool:
        return other == str(self)

    def encode(self, splitchars: str = ";, \t", maxlinelen: int | None = None, linesep: str = "\n") -> str:
        """Return the value as folded ASCII."""
        width = (self._maxlinelen if maxlinelen is None else maxlinelen) or 1_000_000
        page, indent = _Page(self._headerlen, width, splitchars), self._continuation_ws
        after_encoded = False
        for text, charset, touches in self._runs():
            encoded = charset != "us-ascii"
            if touches or encoded and after_encoded:
                page.words.append(_SEPARATOR)
            after_encoded = encoded
            lines = text.splitlines() or [""]
            for number, line in enumerate(lines):
                if number:
                    page.end_line()
                if charset.header_encoding is not None:
                    page.add_encoded(" " + line.lstrip() if number else line, charset, indent, indent * (number > 0))
                else:
                    page.add_plain(line)
            if len(lines) > 1:
                page.end_line()
        page.end_line()
        value = linesep.join(page.lines)
        if re.search(r"\n[^ \t]+:", value):
            raise HeaderParseError(f"header value appears to contain an embedded header: {value!r}")
        return value


class _Page:
    """The folded lines so far, and the words of the line being filled, each with the blanks before it."""

    def __init__(self, taken: int, width: int, splitchars: str) -> None:
        self.taken, self.width, self.splitchars = taken, width, splitchars
        self.lines: list[str] = []
        self.words: list[tuple[str, str]] = []

    def used(self) -> int:
        return self.taken + sum([len(blanks) + len(word) for blanks, word in self.words])

    def emit(self, count: int) -> None:
        self.lines.append("".join([blanks + word for blanks, word in self.words[:count]]))
        del self.words[:count]
        self.taken = 0

    def end_line(self) -> None:
        if self.words and self.words[-1] is _SEPARATOR:
            self.words.pop()
        if self.used():
            joins = self.lines and not self.taken and not any(word.strip() for _, word in self.words)
            self.emit(len(self.words))
            if joins:  # a line of blanks would end the headers
                self.lines[-2:] = ["".join(self.lines[-2:])]
        self.words.clear()

    def add_plain(self, line: str) -> None:
        for blanks, word in re.findall("(?=.)([ \t]*)([^ \t]*)", line):
            self.add(blanks, word)

    def add(self, blanks: str, word: str) -> None:
        words = self.words
        words.append((blanks, word))
        if self.used() <= self.width:
            return
        for mark in self.splitchars:
            for at in range(len(words) - 1, 0, -1):
                if mark.isspace() and words[at][0][:1] == mark or words[at - 1][1][-1:] == mark:
                    self.emit(at)
                    return
        if self.taken:  # nowhere to break but after the header's name
            words.pop()
            self.end_line()
            words.append((blanks or " ", word))

    def add_encoded(self, text: str, charset: Charset, indent: str, blanks: str) -> None:
        def rooms() -> Iterator[int]:
            yield self.width - self.used()
            while True:
                yield self.width - len(indent)

        first, *rest = charset.header_encode_lines(text, rooms())
        if first is not None:
            self.add(blanks, first)
        for word in rest:
            self.end_line()
            self.words.append((indent, word))
