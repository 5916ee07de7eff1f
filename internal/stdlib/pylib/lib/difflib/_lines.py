"""Differences for people to read, with marks under the characters that changed."""

from ._matcher import SequenceMatcher, ratio_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

_ALIKE = 0.74999  # lines more alike than this are shown as an edit of one another
_REACH = 10  # how far from the diagonal such a pair is sought, which keeps the search linear
_MARKS = {"equal": " ", "replace": "^", "delete": "-", "insert": "+"}


def IS_LINE_JUNK(line: str) -> bool:
    return line.strip() in ("", "#")


def IS_CHARACTER_JUNK(ch: str, ws: str = " \t") -> bool:
    return ch in ws


def _tagged(tag: str, lines: Sequence[str]) -> list[str]:
    return [f"{tag} {line}" for line in lines]


def _swapped(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Show unrelated lines, the shorter block first."""
    removed, added = _tagged("-", old), _tagged("+", new)
    return added + removed if len(new) < len(old) else removed + added


def _annotated(tag: str, line: str, marks: str) -> Iterator[str]:
    yield f"{tag} {line}"
    guide = "".join([char if mark == " " and char.isspace() else mark for char, mark in zip(line, marks)]).rstrip()
    if guide:
        yield f"? {guide}\n"


class Differ:
    __module__ = "difflib"

    def __init__(
        self, linejunk: Callable[[str], bool] | None = None, charjunk: Callable[[str], bool] | None = None
    ) -> None:
        self.linejunk, self.charjunk = linejunk, charjunk

    def compare(self, a: Sequence[str], b: Sequence[str]) -> Iterator[str]:
        for tag, i1, i2, j1, j2 in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            if tag == "replace":
                yield from self._paired(a[i1:i2], b[j1:j2])
            else:
                yield from _tagged(" ", a[i1:i2]) if tag == "equal" else _swapped(a[i1:i2], b[j1:j2])

    def _paired(self, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
        old_done = new_done = 0
        for j, line in enumerate(new):
            matcher = SequenceMatcher(self.charjunk, b=line)
            best, partner = _ALIKE, None
            for i in range(max(j - _REACH, old_done), min(j + _REACH + 1, len(old))):
                if (score := ratio_from(best, matcher, old[i])) > best:
                    best, partner = score, i
            if partner is None:
                continue
            yield from _swapped(old[old_done:partner], new[new_done:j])
            old_done, new_done = partner + 1, j + 1
            if old[partner] == line:
                yield f"  {line}"
                continue
            matcher.set_seq1(old[partner])
            edits = matcher.get_opcodes()
            yield from _annotated("-", old[partner], "".join([_MARKS[e[0]] * (e[2] - e[1]) for e in edits]))
            yield from _annotated("+", line, "".join([_MARKS[e[0]] * (e[4] - e[3]) for e in edits]))
        yield from _swapped(old[old_done:], new[new_done:])


def ndiff(
    a: Sequence[str], b: Sequence[str], linejunk: Callable[[str], bool] | None = None,
    charjunk: Callable[[str], bool] | None = IS_CHARACTER_JUNK,
) -> Iterator[str]:
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    if int(which) not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    kept = ("  ", "- " if int(which) == 1 else "+ ")
    yield from (line[2:] for line in delta if line.startswith(kept))
