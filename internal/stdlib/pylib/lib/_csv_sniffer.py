"""csv.Sniffer."""

import csv
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SEPARATOR = r"""[^\w\n"']"""
_ROWS_EXAMINED = 21


def _commonest(items: list[Any]) -> tuple[Any, int]:
    tally: dict[Any, int] = {}
    for item in items:
        tally[item] = tally.get(item, 0) + 1
    return max(tally.items(), key=lambda entry: entry[1])


def _quoted_fields(text: str, quote: str) -> list[tuple[str, str, str]]:
    """Return (what comes before, content, what comes after) for all that looks like a quoted field."""
    content = f"(?:[^{quote}]++|{quote}{quote})*+"
    return re.findall(rf"(?m)(^|{_SEPARATOR} ?){quote}({content}){quote}(?=($|{_SEPARATOR}))", text)


def _kind(cell: str) -> type | int:
    """Return what the cells of a column are expected to share: being numbers, or else their length."""
    try:
        complex(cell)
    except (ValueError, OverflowError):
        return len(cell)
    return complex


class Sniffer:
    """Guesses the format of a file from a sample of it."""

    __module__ = "csv"

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: str | None = None) -> type[csv.Dialect]:
        """Return the likeliest dialect, with one of the given delimiters if there are any."""
        text = sample.replace("\r\n", "\n").replace("\r", "\n")
        quote, fields = max(((mark, _quoted_fields(text, mark)) for mark in "\"'"), key=lambda found: len(found[1]))
        guess = self._beside_quotes(fields, delimiters) or self._evenly_spread(text, delimiters)
        if guess is None:
            raise csv.Error("Could not determine delimiter")

        separator, spaced = guess

        class dialect(csv.Dialect):
            delimiter, skipinitialspace = separator, spaced
            quotechar, lineterminator, quoting = quote, "\r\n", csv.QUOTE_MINIMAL
            doublequote = any(quote in content for _, content, _ in fields)

        return dialect

    def _beside_quotes(self, fields: list[tuple[str, str, str]], allowed: str | None) -> tuple[str, bool] | None:
        """Choose the character most often found next to a quoted field."""
        neighbours = [c for before, _, after in fields for c in (before[:1], after) if c and c in (allowed or c)]
        if not neighbours:
            return None
        delimiter, _ = _commonest(neighbours)
        leads = {before for before, _, _ in fields if before[:1] == delimiter}
        return delimiter, leads == {delimiter + " "}

    def _evenly_spread(self, text: str, allowed: str | None) -> tuple[str, bool] | None:
        """Choose a character of which nearly all lines have the same number, judging by ever more lines."""
        lines = [line for line in text.split("\n") if line]
        size, best = 10, []
        while lines:
            best = self._steadiest(lines[:size], allowed)
            if len(best) == 1 or size >= len(lines):
                break
            size *= 2
        if not best:
            return None
        present = [c for _, c in best]
        delimiter = next((c for c in self.preferred if c in present), max(best)[1])
        return delimiter, lines[0].count(delimiter) == lines[0].count(delimiter + " ")

    def _steadiest(self, lines: list[str], allowed: str | None) -> list[tuple[int, str]]:
        """Return (usual count, character) for the characters whose count varies least, if it varies little."""
        by_exceptions: dict[int, list[tuple[int, str]]] = {}
        for c in set("".join(lines)):
            if c.isascii() and (allowed is None or c in allowed):
                usual, agreeing = _commonest([line.count(c) for line in lines])
                if usual and (len(lines) - agreeing) * 20 < len(lines):
                    by_exceptions.setdefault(len(lines) - agreeing, []).append((usual, c))
        return by_exceptions[min(by_exceptions)] if by_exceptions else []

    def has_header(self, sample: str) -> bool:
        """Guess whether the first row is a header: whether it stands out in most columns that are uniform."""
        rows = csv.reader(re.findall(r"[^\n]+\n?|\n", sample), self.sniff(sample))
        first = next(rows)
        body = [row for _, row in zip(range(_ROWS_EXAMINED), rows) if len(row) == len(first)]
        score = 0
        for column, title in enumerate(first):
            kinds = {_kind(row[column]) for row in body}
            if len(kinds) <= 1:
                score += -1 if kinds & {_kind(title), len(title)} else 1
        return score > 0
