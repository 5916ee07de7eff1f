"""Differences as a side-by-side HTML table."""

from html import escape
from itertools import groupby, zip_longest

from ._lines import IS_CHARACTER_JUNK, ndiff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    Side = tuple[object, str, str]  # a line's number, its text, and ndiff's mark for each character
    Row = tuple[Side, Side, bool]

_CLASSES = {"+": "diff_add", "-": "diff_sub", "^": "diff_chg"}
_BLANK = ("", "", "")
_STYLES = """
table.diff {font-family: monospace; border: medium}
.diff_header {background-color: #e0e0e0}
td.diff_header {text-align: right}
.diff_next {background-color: #c0c0c0}
.diff_add {background-color: palegreen}
.diff_chg {background-color: #ffff77}
.diff_sub {background-color: #ffaaaa}
"""


def _rows(delta: list[str]) -> Iterator[Row]:
    """Pair each edited line with its new form, and other removed lines with whatever was added beside them."""
    waiting: dict[str, list[Side]] = {"-": [], "+": []}
    numbers = {"-": 0, "+": 0}
    guides = {index - 1: line[2:-1] for index, line in enumerate(delta) if line[0] == "?"}
    edited = set(guides)
    for index in guides:
        edited.add(index + 2 if delta[index][0] == "-" else index - 1)

    def flush() -> Iterator[Row]:
        yield from [(old, new, True) for old, new in zip_longest(*waiting.values(), fillvalue=_BLANK)]
        waiting.update({"-": [], "+": []})

    for index, line in enumerate(delta):
        tag, text = line[0], line[2:]
        if tag == " " or tag == "-" and index in edited:
            yield from flush()
        if tag == " ":
            numbers = {side: number + 1 for side, number in numbers.items()}
            yield (numbers["-"], text, ""), (numbers["+"], text, ""), False
        elif tag != "?":
            numbers[tag] += 1
            waiting[tag].append((numbers[tag], text, guides.get(index, "") if index in edited else tag * len(text)))
            if tag == "+" and index in edited:
                yield from flush()
    yield from flush()


def _cells(side: Side) -> str:
    number, text, marks = side
    markup = ""
    for mark, run in groupby(zip(text, marks.ljust(len(text))), lambda pair: pair[1]):
        shown = escape("".join([char for char, _ in run]), False).replace(" ", "&nbsp;")
        markup += f'<span class="{_CLASSES[mark]}">{shown}</span>' if mark in _CLASSES else shown
    return f'<td class="diff_header">{number}</td><td nowrap="nowrap">{markup}</td>'


class HtmlDiff:
    __module__ = "difflib"
    _tables_made = 0  # keeps the anchors of tables on one page apart

    def __init__(
        self, tabsize: int = 8, wrapcolumn: int | None = None, linejunk: Callable[[str], bool] | None = None,
        charjunk: Callable[[str], bool] | None = IS_CHARACTER_JUNK,
    ) -> None:
        self._tabsize, self._wrapcolumn, self._junk = tabsize, wrapcolumn, (linejunk, charjunk)

    def _prepared(self, lines: Iterable[str]) -> list[str]:
        return [line.rstrip("\n").expandtabs(self._tabsize) for line in lines]

    def _wrapped(self, side: Side) -> list[Side]:
        number, text, marks = side
        width = self._wrapcolumn or len(text) + 1
        starts = range(0, len(text) or 1, width)
        return [("&gt;" if at else number, text[at : at + width], marks[at : at + width]) for at in starts]

    def make_table(
        self, fromlines: Sequence[str], tolines: Sequence[str], fromdesc: str = "", todesc: str = "",
        context: bool = False, numlines: int = 5,
    ) -> str:
        prefix = f"difflib_chg_to{HtmlDiff._tables_made}__"
        HtmlDiff._tables_made += 1
        rows = list(_rows(list(ndiff(self._prepared(fromlines), self._prepared(tolines), *self._junk))))
        starts = [index for index, row in enumerate(rows) if row[2] and not (index and rows[index - 1][2])]
        links = {start: f'<a href="#{prefix}{n}">n</a>' for n, start in enumerate(starts[:-1], 1)}
        links.update(dict.fromkeys(starts[-1:], f'<a href="#{prefix}top">t</a>'))
        anchors: dict[int, str] = {}
        for n, start in enumerate(starts):
            above = max(start - numlines, 0)
            anchors[above] = anchors.get(above, "") + f'<a id="{prefix}{n}"></a>'
        lines: list[str] = []
        for index, (old, new, _) in enumerate(rows):
            if context and not any(row[2] for row in rows[max(index - numlines, 0) : index + numlines + 1]):
                if lines and not lines[-1].endswith("<tbody>"):
                    lines.append("</tbody><tbody>")
                continue
            link = anchors.get(index, "") + links.get(index, "")
            for left, right in zip_longest(self._wrapped(old), self._wrapped(new), fillvalue=_BLANK):
                lines.append(f'<tr><td class="diff_next">{link}</td>{_cells(left)}{_cells(right)}</tr>')
                link = ""
        body = "\n".join(lines) or f"<tr><td>{'No Differences Found' if context else 'Empty File'}</td></tr>"
        titles = "".join([f'<th colspan="2" class="diff_header">{title}</th>' for title in (fromdesc, todesc)])
        head = f'<thead><tr><th class="diff_next"></th>{titles}</tr></thead>\n' if fromdesc or todesc else ""
        return f'<table class="diff" id="{prefix}top" rules="groups">\n{head}<tbody>\n{body}\n</tbody>\n</table>\n'

    def make_file(
        self, fromlines: Sequence[str], tolines: Sequence[str], fromdesc: str = "", todesc: str = "",
        context: bool = False, numlines: int = 5, *, charset: str = "utf-8",
    ) -> str:
        table = self.make_table(fromlines, tolines, fromdesc, todesc, context, numlines)
        page = (
            f'<!DOCTYPE html>\n<html>\n<head>\n<meta charset="{charset}">\n<title>Diff comparison</title>\n'
            f"<style>{_STYLES}</style>\n</head>\n<body>\n{table}</body>\n</html>\n"
        )
        return page.encode(charset, "xmlcharrefreplace").decode(charset)
