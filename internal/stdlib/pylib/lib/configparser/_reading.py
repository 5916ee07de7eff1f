"""The syntax of an INI file."""

import re

from ._errors import (
    DuplicateOptionError,
    DuplicateSectionError,
    MissingSectionHeaderError,
    MultilineContinuationError,
    ParsingError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, texts)) or "(?!)"


class Syntax:
    """A parser's choices of how files are written."""

    def __init__(
        self, delimiters: Any, comments: Any, inline_comments: Any, strict: bool, bare_keys: bool, blank_lines: bool
    ) -> None:
        self.delimiter = re.compile(_any_of(delimiters))
        self.comment = re.compile(rf"^\s*(?:{_any_of(comments or ())})|(?<!\S)(?:{_any_of(inline_comments or ())})")
        self.strict, self.bare_keys, self.blank_lines = strict, bare_keys, blank_lines

    def parse(self, parser: Any, lines: Iterable[str], source: Any) -> tuple[dict[str, Any], ParsingError]:
        """Return each section's options, a value being a list of lines or None, and the lines that made no sense."""
        sections: dict[str, dict[str, Any]] = {}
        faults = ParsingError(source)
        section, key, key_indent = None, None, 0
        for number, line in enumerate(lines, 1):
            comment = self.comment.search(line)
            text = (line[: comment.start()] if comment else line).strip()
            value: Any = sections[section][key] if section and key else None
            if not text:
                if not self.blank_lines:
                    key = None
                elif value is not None and not comment:
                    value.append("")
                continue
            indent = len(line) - len(line.lstrip())
            if key and indent > key_indent:
                if value is None:
                    raise MultilineContinuationError(source, number, line)
                value.append(text)
                continue
            key_indent = indent
            if header := parser.SECTCRE.match(text):
                section, key = header["header"], None
                if self.strict and section in sections and section != parser.default_section:
                    raise DuplicateSectionError(section, source, number)
                sections.setdefault(section, {})
                continue
            if section is None:
                raise MissingSectionHeaderError(source, number, line)
            name, *rest = self.delimiter.split(text, 1)
            if not name or not (rest or self.bare_keys):
                faults.append(number, line)
                continue
            key = parser.optionxform(name.rstrip())
            if self.strict and key in sections[section]:
                raise DuplicateOptionError(section, key, source, number)
            sections[section][key] = [rest[0].strip()] if rest else None
        return sections, faults
