"""Wrap, fill, indent and dedent text."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["TextWrapper", "dedent", "fill", "indent", "shorten", "wrap"]

# Only ASCII whitespace separates words, so that a no-break space does its job.
_RUNS = re.compile(r"[ \t-\r]+|[^ \t-\r]+")
_BLANKS = dict.fromkeys(range(9, 14), " ")


def _is_word_character(c: str) -> bool:
    return c.isalnum() or c == "_"


def _split_at_hyphens(word: str) -> list[str]:
    """Cut word after each hyphen that joins two parts of a compound, and around each dash of two or more."""
    # The shape has L for a letter and - for a hyphen; its padding keeps every look around in range.
    shape = "".join(["L" if _is_word_character(c) and not c.isdecimal() else "-" if c == "-" else "." for c in word])
    shape = "..." + shape
    parts = []
    start = 0
    at = word.find("-", 1)
    while at >= 0:
        end = at + 1
        while word.startswith("-", end):
            end += 1
        if end - at > 1:
            before = word[at - 1]
            if (_is_word_character(before) or before in "!\"'&.,?") and _is_word_character(word[end : end + 1]):
                parts += [word[start:at], word[at:end]]
                start = end
        elif shape.endswith(("LL", "L-L"), 0, at + 3) and shape.startswith(("LL", "L-L"), end + 3):
            parts.append(word[start:end])
            start = end
        at = word.find("-", end)
    return [*parts, word[start:]]


def _ends_sentence(word: str) -> bool:
    if word.endswith(('"', "'")):
        word = word[:-1]
    return len(word) > 1 and word[-1] in ".!?" and "a" <= word[-2] <= "z"


class TextWrapper:
    """Options for wrapping paragraphs; each is also an attribute."""

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.max_lines, self.placeholder = width, max_lines, placeholder
        self.initial_indent, self.subsequent_indent = initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize = expand_tabs, tabsize
        self.replace_whitespace, self.drop_whitespace = replace_whitespace, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.fix_sentence_endings = fix_sentence_endings

    def wrap(self, text: str) -> list[str]:
        """Return the lines of one paragraph, without newlines."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate(_BLANKS)
        pieces = self._split(text)
        if self.fix_sentence_endings:
            for i in range(1, len(pieces)):
                if pieces[i] == " " and _ends_sentence(pieces[i - 1]):
                    pieces[i] = "  "
        self._check_width()
        return self._lay_out(pieces[::-1])

    def fill(self, text: str) -> str:
        """Return one paragraph, wrapped."""
        return "\n".join(self.wrap(text))

    def _split(self, text: str) -> list[str]:
        """Return the words and the gaps between them: a line may end after any of these."""
        pieces = []
        for run in _RUNS.findall(text):
            if "-" in run and self.break_on_hyphens is True:
                pieces += _split_at_hyphens(run)
            else:
                pieces.append(run)
        return pieces

    def _check_width(self) -> None:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(margin + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")

    def _lay_out(self, stack: list[str]) -> list[str]:
        lines: list[str] = []
        while stack:
            margin = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(margin)
            if lines and self._droppable(stack[-1]):
                stack.pop()
            line = self._take_line(stack, room)
            if not line:
                continue
            text = "".join(line)
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                nothing_follows = not stack or (len(stack) == 1 and self._droppable(stack[0]))
                if not nothing_follows or len(text) > room:
                    return self._truncate(lines, line, margin)
            lines.append(margin + text)
        return lines

    def _droppable(self, piece: str) -> bool:
        return self.drop_whitespace and not piece.strip()

    def _take_line(self, stack: list[str], room: int) -> list[str]:
        line = []
        left = room
        while stack and len(stack[-1]) <= left:
            left -= len(stack[-1])
            line.append(stack.pop())
        if stack and len(word := stack[-1]) > room:
            if room < 1:
                left = 1
            if self.break_long_words and left > 0:
                hyphen = word.rfind("-", 0, left) if self.break_on_hyphens and len(word) > left else -1
                cut = hyphen + 1 if hyphen > 0 and word[:hyphen].strip("-") else left
                line.append(word[:cut])
                stack[-1] = word[cut:]
                if not word:
                    stack.pop()
            elif not line:
                line.append(stack.pop())
        if line and self._droppable(line[-1]):
            line.pop()
        return line

    def _truncate(self, lines: list[str], last: list[str], margin: str) -> list[str]:
        """End the text with the placeholder, after as much of the last line as leaves room for it."""
        limit = self.width - len(self.placeholder)
        length = len(margin) + sum(map(len, last))
        while last and (length > limit or not last[-1].strip()):
            length -= len(last.pop())
        if last:
            return [*lines, margin + "".join(last) + self.placeholder]
        if lines and len(lines[-1].rstrip()) <= limit:
            return [*lines[:-1], lines[-1].rstrip() + self.placeholder]
        return [*lines, margin + self.placeholder.lstrip()]


def wrap(text: str, width: int = 70, **options: Any) -> list[str]:
    """Return the lines of one paragraph; the options are those of TextWrapper."""
    return TextWrapper(width, **options).wrap(text)


def fill(text: str, width: int = 70, **options: Any) -> str:
    """Return one paragraph, wrapped; the options are those of TextWrapper."""
    return TextWrapper(width, **options).fill(text)


def shorten(text: str, width: int, **options: Any) -> str:
    """Collapse whitespace, then drop words from the end until the text fits."""
    return fill(" ".join(text.split()), width, max_lines=1, **options)


def dedent(text: str) -> str:
    """Remove the indentation that all lines share, and empty the lines that are only whitespace."""
    if not isinstance(text, str):
        raise TypeError(f"expected str object, not {type(text).__qualname__!r}")
    lines = ["" if line.isspace() else line for line in text.split("\n")]
    shared = None
    for line in filter(None, lines):
        if shared is None:
            shared = line[: len(line) - len(line.lstrip(" \t"))]
        while not line.startswith(shared):
            shared = shared[:-1]
    size = len(shared or "")
    return "\n".join([line[size:] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    """Put prefix before each line that predicate accepts: by default, each that is not blank."""
    wanted = str.strip if predicate is None else predicate
    return "".join([prefix + line if wanted(line) else line for line in text.splitlines(keepends=True)])
