"""The scanner. Unlike the compiler's, it reads a line at a time and accepts much that is not Python."""

import re
import token
from collections import namedtuple
from token import COMMENT, DEDENT, ENDMARKER, EXACT_TOKEN_TYPES, INDENT, NAME, NEWLINE, NL, NUMBER, OP, STRING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class TokenError(Exception):
    """The source cannot be split into tokens. Its arguments are a message and a position."""

    __module__ = "tokenize"


class TokenInfo(namedtuple("TokenInfo", "type string start end line")):
    """A token, with where it starts and ends and the lines that it is on."""

    __module__ = "tokenize"

    def __repr__(self) -> str:
        kind = f"{self.type} ({token.tok_name[self.type]})"
        return f"TokenInfo(type={kind}, string={self.string!r}, start={self.start}, end={self.end}, line={self.line!r})"

    @property
    def exact_type(self) -> int:
        return EXACT_TOKEN_TYPES.get(self.string, OP) if self.type == OP else self.type


_DIGITS = "[0-9](?:_?[0-9])*"
_TOKEN: Any = re.compile(
    rf"""[ \t\f]*(?:
    (?P<quote>(?i:[bft]r|r[bft]|[bfrtu])?(?:'''|\"\"\"|['"]))
    |(?P<number>0[xX](?:_?[0-9a-fA-F])+|0[oO](?:_?[0-7])+|0[bB](?:_?[01])+
        |(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?[jJ]?)
    |(?P<name>[0-9A-Za-z_\x80-\U0010ffff]+)
    |(?P<end>\r?\n|\Z)
    |(?P<comment>\#[^\r\n]*)
    |(?P<join>\\)
    |(?P<operator>\.\.\.|->|(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=?|.)
    )""",
    re.VERBOSE | re.DOTALL,
).match
_RADIXES = {"x": "hexadecimal", "o": "octal", "b": "binary"}


class _Format:
    """An f-string or t-string that is open."""

    def __init__(self, opening: str, start: tuple[int, int]) -> None:
        prefix = opening.rstrip("'\"").lower()
        self.quote, self.raw, self.letter, self.start = opening[len(prefix) :], "r" in prefix, prefix.strip("r"), start
        self.first = token.TSTRING_START if self.letter == "t" else token.FSTRING_START  # then its text, then its end
        self.fields: list[int] = []  # for each open replacement field, how many brackets are open inside it
        self.in_text = True


class Scanner:
    def __init__(self, readline: Callable[[], str]) -> None:
        self.readline = readline
        self.line, self.row, self.column = "", 0, 0
        self.indents = [(0, 0)]  # widths with tabs of 8 and of 1, which must order lines alike
        self.depth = 0  # of brackets
        self.formats: list[_Format] = []

    def next_line(self) -> bool:
        line = self.readline()
        if not isinstance(line, str):
            raise TypeError("readline() returned a non-string object")
        if line:
            self.line, self.row, self.column = line, self.row + 1, 0
            if "\0" in line:
                raise TokenError("source code cannot contain null bytes", (self.row, 0))
        return bool(line)

    def take(self, kind: int, start: int, end: int) -> TokenInfo:
        self.column = end
        return TokenInfo(kind, self.line[start:end], (self.row, start), (self.row, end), self.line)

    def tokens(self) -> Iterator[TokenInfo]:
        while self.next_line():
            found = _TOKEN(self.line)
            while found.lastgroup == "join" and not found.start("join"):  # the indentation is that of the next line
                self.join(found.end())
                found = _TOKEN(self.line)
            if found.lastgroup == "comment":
                yield self.take(COMMENT, *found.span("comment"))
                yield self.line_end(NL, self.column)
            elif found.lastgroup == "end":
                yield self.line_end(NL, found.start("end"))
            else:
                yield from self.indentation(found.start(found.lastgroup))
                yield from self.logical_line()
        end = self.row + 1, 0
        for _ in self.indents[1:]:
            yield TokenInfo(DEDENT, "", end, end, "")
        yield TokenInfo(ENDMARKER, "", end, end, "")

    def line_end(self, kind: int, start: int) -> TokenInfo:
        text = self.line[start:]  # the last line may have none, but the token still has a width
        return TokenInfo(kind, text, (self.row, start), (self.row, start + (len(text) or 1)), self.line)

    def indentation(self, size: int) -> Iterator[TokenInfo]:
        margin = self.line[:size].rpartition("\f")[2]
        wide, narrow = len(margin.expandtabs(8)), len(margin)
        where = "<string>", self.row, len(self.line.rstrip("\n")) + 1, self.line.rstrip("\n")
        deeper, closed = wide > self.indents[-1][0], 0
        while wide < self.indents[-1][0]:
            self.indents.pop()
            closed += 1
        if not deeper and wide != self.indents[-1][0]:
            raise IndentationError("unindent does not match any outer indentation level", where)
        if narrow <= self.indents[-1][1] if deeper else narrow != self.indents[-1][1]:
            raise TabError("inconsistent use of tabs and spaces in indentation", where)
        if deeper:
            self.indents.append((wide, narrow))
            yield self.take(INDENT, 0, size)
        for _ in range(closed):
            yield self.take(DEDENT, size, size)

    def continue_statement(self) -> None:
        if not self.next_line():
            raise TokenError("unexpected EOF in multi-line statement", (self.row, 0))

    def join(self, end: int) -> None:
        if self.line[end:] not in ("\n", "\r\n", ""):
            raise TokenError("unexpected character after line continuation character", (self.row, len(self.line)))
        self.continue_statement()

    def logical_line(self) -> Iterator[TokenInfo]:
        formats = self.formats
        while True:
            if formats and formats[-1].in_text:
                yield from self.format_text(formats[-1])
                continue
            found = _TOKEN(self.line, self.column)
            kind = found.lastgroup
            start, end = found.span(kind)
            if kind == "name":
                yield self.take(NAME, start, end)
            elif kind == "operator":
                yield self.operator(start, end)
            elif kind == "end" and not self.depth:
                yield self.line_end(NEWLINE, start)
                return
            elif kind == "end":
                yield self.take(NL, start, end)
                if end == len(self.line):
                    self.continue_statement()
            elif kind == "number":
                yield self.number(start, end)
            elif kind == "comment":
                yield self.take(COMMENT, start, end)
            elif kind == "join":
                self.join(end)
            elif found[kind].strip("'\"rR") in ("f", "F", "t", "T"):
                formats.append(_Format(found[kind], (self.row, start)))
                yield self.take(formats[-1].first, start, end)
            else:
                yield self.string(start, end, found[kind].lstrip("bBrRuU"))

    def number(self, start: int, end: int) -> TokenInfo:
        text, after = self.line[start:end].lower(), self.line[end : end + 1]
        radix = _RADIXES.get((text + after.lower())[1:2]) if text[0] == "0" else None
        if radix and after.isdigit():
            raise TokenError(f"invalid digit {after!r} in {radix} literal", (self.row, end + 1))
        if after == "_" and text[-1] not in ".j" or radix and text == "0":
            raise TokenError(f"invalid {radix or 'decimal'} literal", (self.row, end + 1))
        if not radix and self.line[end : end + 2].lower() in ("e+", "e-"):
            raise TokenError("invalid decimal literal", (self.row, end + 2))
        return self.take(NUMBER, start, end)

    def operator(self, start: int, end: int) -> TokenInfo:
        first = self.line[start]
        at_field = self.formats and self.formats[-1].fields[-1] == self.depth
        if first in "([{":
            self.depth += 1
            if self.depth > 200:
                raise TokenError("too many nested parentheses", (self.row, end))
        elif first in ")]}":
            if at_field and first != "}":
                raise TokenError(f"{self.formats[-1].letter}-string: unmatched {first!r}", (self.row, end))
            if at_field:
                self.formats[-1].fields.pop()
                self.formats[-1].in_text = True
            self.depth = max(0, self.depth - 1)
        elif first == ":" and at_field:
            self.formats[-1].in_text, end = True, start + 1
        elif not first.isprintable() and first != "\r":
            raise TokenError(f"invalid non-printable character U+{ord(first):04X}", (self.row, end))
        return self.take(OP, start, end)

    def unterminated(self, what: str, quote: str, start: tuple[int, int]) -> TokenError:
        if len(quote) == 1:
            message = f"unterminated {what} literal (detected at line {self.row})"
        elif what == "string":
            message = "EOF in multi-line string"
        else:
            message = f"unterminated triple-quoted {what} literal (detected at line {self.row})"
        return TokenError(message, (start[0], start[1] + 1))

    def spanning(self, kind: int, start: tuple[int, int], earlier: list[str], end: int) -> TokenInfo:
        """Return a token that ends on this line, and began on the first of the earlier ones if there are any."""
        lines = "".join(earlier) + self.line
        self.column = end
        return TokenInfo(kind, lines[start[1] : len(lines) - len(self.line) + end], start, (self.row, end), lines)

    def string(self, column: int, at: int, quote: str) -> TokenInfo:
        start, earlier = (self.row, column), list[str]()
        while True:
            close, escape = self.line.find(quote, at), self.line.find("\\", at)
            if close >= 0 and not 0 <= escape < close:
                return self.spanning(STRING, start, earlier, close + len(quote))
            if escape >= 0 and self.line[escape + 1 :] not in ("\n", "\r\n"):
                at = escape + 2
                continue
            earlier.append(self.line)
            if len(quote) == 1 and escape < 0 or not self.next_line():
                if self.formats and self.formats[-1].quote == quote:
                    raise TokenError(f"{self.formats[-1].letter}-string: expecting '}}'", (start[0], start[1] + 1))
                raise self.unterminated("string", quote, start)
            at = 0

    def format_text(self, form: _Format) -> Iterator[TokenInfo]:
        """Yield a run of an f-string's text or format spec, and the brace or quote that ends it."""
        start, earlier, at, in_name = (self.row, self.column), list[str](), self.column, False
        middle = form.first + 1
        while True:
            char, following = self.line[at : at + 1], self.line[at + 1 : at + 2]
            if not char or char == "\n" and len(form.quote) == 1:
                earlier.append(self.line)
                if char or not self.next_line():
                    raise self.unterminated(f"{form.letter}-string", form.quote, form.start)
                at = 0
            elif char == "\\" and following not in "{}":
                in_name = not form.raw and self.line.startswith("N{", at + 1)
                at += 3 if in_name or self.line.startswith("\r\n", at + 1) else 2
            elif char in "{}" and (in_name or following == char and not form.fields):
                yield self.spanning(middle, start, earlier, at + 1)
                self.column += not in_name  # the second of two braces is in no token
                return
            elif char in "{}" or self.line.startswith(form.quote, at):
                break
            else:
                at += 1
        if earlier or at > start[1] or char == "}" or char == following == "{":
            yield self.spanning(middle, start, earlier, at)
        if char == "{":
            self.depth += 1
            form.fields.append(self.depth)
            form.in_text = False
            yield self.take(OP, at, at + 1)
        elif char == "}" and form.fields:
            yield self.operator(at, at + 1)
        elif char == "}":
            raise TokenError(f"{form.letter}-string: single '}}' is not allowed", (self.row, at + 1))
        else:
            self.formats.pop()
            yield self.take(form.first + 2, at, at + len(form.quote))
