"""Lays a header out in lines, encoding what cannot be sent as it is.

A value is a list of items. An item is Text, which may become encoded words; a str, which is syntax and is written as
it is; or a list of items, which stays on one line if it can. Lines break only before blanks.
"""

import re
import sys

from . import _encoded, _raw
from .errors import HeaderParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Text(str):
    """Words that a reader sees."""


class Phrase(str):
    """A display name, as it is before quoting."""


class Mailbox(list):
    """Items that stay on one line if they can, even where some must be encoded."""


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def quoted_if_special(text: str) -> str:
    return quoted(text) if re.search(r'[()<>@,:;.\\"\[\]]', text) else text


def words(text: str) -> list[Any]:
    return [word if word[0] in " \t" else Text(word) for word in re.findall("[ \t]+|[^ \t]+", text)]


def flat(item: Any) -> str:
    if isinstance(item, list):
        return "".join(map(flat, item))
    return quoted_if_special(item) if isinstance(item, Phrase) else item


class Layout:
    """The lines of one header."""

    def __init__(self, name: str, policy: Any) -> None:
        self.policy, self.width = policy, policy.max_line_length or sys.maxsize
        self.lines = [f"{name}:"]
        # If only plain text follows an encoded word on the last line: where that word starts, and all the text since.
        self.run: tuple[int, str] | None = None

    def result(self) -> str:
        return self.policy.linesep.join([*self.lines, ""])

    def needs_encoding(self, text: str) -> bool:
        if "\r" in text or "\n" in text or _encoded.WORD.search(text):
            return True
        return _raw.has_raw(text) if self.policy.utf8 else not text.isascii()

    def add(self, item: Any) -> None:
        if not (text := flat(item)):
            return
        if (type(item) is str or not self.needs_encoding(text)) and self.place(text):
            if self.run and (isinstance(item, Text) or text.isspace()):
                self.run = self.run[0], self.run[1] + text
            else:
                self.run = None
        elif isinstance(item, Phrase):
            self.add_phrase(item)
        elif isinstance(item, Mailbox) and self.place(self.on_one_line(item)):
            self.run = None
        elif isinstance(item, list):
            for part in item:
                self.add(part)
        elif isinstance(item, Text):
            self.encode(text)
        else:
            self.break_line(text)
            self.lines[-1] += text

    def on_one_line(self, items: list[Any]) -> str:
        endless = Layout("", self.policy.clone(max_line_length=None))
        endless.add([*items])
        return endless.lines[0].removeprefix(":")

    def add_phrase(self, phrase: str) -> None:
        text = quoted_if_special(phrase)
        self.run = None
        if text == phrase:
            self.add(words(text))
        elif self.needs_encoding(text):
            self.encode(str(phrase))
        else:
            self.add([str(word) for word in words(text)])
        self.run = None

    def place(self, text: str) -> bool:
        """Put text on this line or the next, if it fits on either."""
        if len(self.lines[-1]) + len(text) > self.width and not (len(text) < self.width and self.break_line(text)):
            return False
        self.lines[-1] += text
        return True

    def break_line(self, upcoming: str) -> bool:
        """Start a line, if there is a blank to break at."""
        last = self.lines[-1]
        if last.isspace() or not (last[-1] in " \t" or upcoming[0] in " \t"):
            return False
        self.lines[-1:] = [last[:-1], last[-1]] if last[-1] in " \t" else [last, ""]
        self.run = None
        return True

    def encode(self, text: str) -> None:
        lines = self.lines
        if self.run:  # one long word is shorter than two
            start, before = self.run
            lines[-1], text = lines[-1][:start], before + text
        elif len(lines) > 1 and lines[-1].isspace() and lines[-2].rstrip().endswith("?="):
            # A reader drops the blanks between two encoded words, so they must be inside one.
            kept = lines[-2].rstrip()
            text, lines[-2], lines[-1] = lines[-2][len(kept) :] + lines[-1] + text, kept, " "
        charset = "unknown-8bit" if _raw.has_raw(text) else "utf-8"
        overhead = len(f"=?{charset}?q??=")
        if overhead + 1 >= self.width:
            raise HeaderParseError("max_line_length is too small to fit an encoded word")
        at = 0
        while at < len(text):
            room = self.width - len(lines[-1])
            piece = text[at : at + max(room - overhead, 0)]
            while piece and len(_encoded.encode(piece, charset)) > room:
                piece = piece[:-1]
            if not piece and lines[-1].isspace():
                piece = text[at]
            self.run = len(lines[-1]), piece
            lines[-1] += _encoded.encode(piece, charset)
            at += len(piece)
            if at < len(text):
                if not piece and lines[-1].endswith(" ") and not lines[-1].rstrip().endswith("?="):
                    lines[-1] = lines[-1][:-1]
                lines.append(" ")

    def add_parameter(self, name: str, value: str) -> None:
        """Add "; name=value", in the sections of RFC 2231 if it is too long for a line."""
        from urllib.parse import quote

        def escape(text: str) -> str:
            return quote(text, safe="", errors="surrogateescape")

        lines = self.lines
        if not lines[-1].rstrip().endswith(";"):
            lines[-1] += ";"
        encoded = _raw.has_raw(value) or not (value.isascii() or self.policy.utf8) or "\r" in value or "\n" in value
        charset = "unknown-8bit" if _raw.has_raw(value) else "utf-8" if encoded or self.policy.utf8 else "us-ascii"
        text = f" {name}*={charset}''{escape(value)}" if encoded else f" {name}={quoted(value)}"
        if not value:
            text = f" {name}"
        if len(lines[-1]) + len(text) < self.width:
            lines[-1] += text
            return
        if len(text) < self.width:
            lines.append(text)
            return
        number = at = 0
        while at < len(value):
            head = f" {name}*{number}*=" + ("" if number else f"{charset}''")
            room = (self.width if self.width > len(head) + 3 else 78) - len(head) - len(";")
            piece = value[at : at + max(room, 1)]
            while len(piece) > 1 and len(escape(piece)) > room:
                piece = piece[:-1]
            at, number = at + len(piece), number + 1
            lines.append(head + escape(piece) + ";" * (at < len(value)))


class Value:
    """A parsed header, ready to be folded: its items, and any MIME parameters after them.

    The lead stays beside the header's name, however long it is.
    """

    def __init__(self, items: list[Any], parameters: Any = (), lead: str = "") -> None:
        self.items, self.parameters, self.lead = items, parameters, lead

    def fold(self, name: str, policy: Any) -> str:
        layout = Layout(name, policy)
        if flat(self.items) or self.parameters or self.lead:
            layout.lines[0] += f" {self.lead}"
            layout.add(self.items)
        for parameter in self.parameters:
            layout.add_parameter(*parameter)
        return layout.result()
