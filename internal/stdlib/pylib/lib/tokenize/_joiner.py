"""Tokens back to source."""

import re
from token import (
    DEDENT,
    ENCODING,
    ENDMARKER,
    FSTRING_END,
    FSTRING_MIDDLE,
    FSTRING_START,
    INDENT,
    NAME,
    NEWLINE,
    NL,
    NUMBER,
    STRING,
    TSTRING_END,
    TSTRING_MIDDLE,
    TSTRING_START,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_BRACES = re.compile(r"\\\\|\\N\{[^{}]*\}|[{}]")
_OPENINGS, _CLOSINGS = (FSTRING_START, TSTRING_START), (FSTRING_END, TSTRING_END)


def untokenize(iterable: Iterable[Any]) -> Any:
    """Return source that has these tokens: bytes if one names an encoding, or else a str.

    Tokens keep their positions until one comes that has only a type and a string.
    """
    joiner, encoding, placed = _Joiner(), None, True
    for token in iterable:
        kind, text = token[:2]
        placed = placed and len(token) > 2
        if kind == ENCODING:
            encoding = text
        elif kind == INDENT:
            joiner.indents.append(text)
        elif kind == DEDENT:
            joiner.indents.pop()
            if placed:
                joiner.row, joiner.column = token[3]
        elif not placed:
            joiner.add_spaced(kind, joiner.written(kind, text))
        elif kind == ENDMARKER:
            break
        else:
            joiner.add_placed(kind, joiner.written(kind, text), *token[1:])
    source = "".join(joiner.parts)
    return source if encoding is None else source.encode(encoding)


class _Joiner:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.indents: list[str] = []
        self.openings: list[str] = []  # of the f-strings that are open
        self.row, self.column, self.line = 1, 0, ""
        self.previous = -1
        self.line_start = False

    def written(self, kind: int, text: str) -> str:
        """Return a token as the source had it, with the braces of an f-string's text doubled."""
        if kind in _OPENINGS:
            self.openings.append(text)
        elif kind in _CLOSINGS:
            del self.openings[-1:]
        elif kind in (FSTRING_MIDDLE, TSTRING_MIDDLE):
            if "r" in "".join(self.openings[-1:]).lower():
                return text.replace("{", "{{").replace("}", "}}")
            return _BRACES.sub(lambda found: found[0] * 2 if len(found[0]) == 1 else found[0], text)
        return text

    def add_placed(self, kind: int, text: str, original: str, start: Any, end: Any, line: str) -> None:
        row, column = start
        if kind not in (NEWLINE, NL) and self.line_start and self.indents:
            if column >= len(self.indents[-1]):
                self.parts.append(self.indents[-1])
                self.column = len(self.indents[-1])
        if (row, column) < (self.row, self.column):
            raise ValueError(f"start ({row},{column}) precedes previous end ({self.row},{self.column})")
        if row > self.row:
            before = self.line.rstrip("\\\r\n")
            joint = "\\\r\n" if self.line.endswith("\r\n") else "\\\n"
            self.parts.append(before[len(before.rstrip()) :] + joint * (row - self.row))
            self.column = 0
        gap = line[self.column : column]
        self.parts += gap if len(gap) == column - self.column and gap.isspace() else " " * (column - self.column), text
        self.line_start, self.line = kind in (NEWLINE, NL), line
        doubled = len(text.rpartition("\n")[2]) - len(original.rpartition("\n")[2])
        self.row, self.column = (end[0] + 1, 0) if self.line_start else (end[0], end[1] + doubled)

    def add_spaced(self, kind: int, text: str) -> None:
        strings = STRING, FSTRING_START
        if kind not in (NEWLINE, NL) and self.line_start and self.indents:
            self.parts.append(self.indents[-1])
        elif kind in strings and self.previous in (STRING, FSTRING_END):
            self.parts.append("  " if kind == self.previous else " ")  # as CPython spaces them
        elif self.openings and text in ("{", "}") and self.parts[-1:] == [text]:
            self.parts.append(" ")
        self.parts.append(text + " " if kind in (NAME, NUMBER) else text)
        self.previous, self.line_start = kind, kind in (NEWLINE, NL)
