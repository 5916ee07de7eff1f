"""Compares what an example printed with what it should have."""

from . import _options as options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"

_BLANK = "<BLANKLINE>"


def indented(text: str, width: int = 4) -> str:
    return "\n".join([line and " " * width + line for line in text.split("\n")])


def _fits_ellipses(want: str, got: str) -> bool:
    """Say whether got is want with some text in the place of each "..."."""
    if "..." not in want:
        return False
    first, *middle, last = want.split("...")
    position, end = len(first), len(got) - len(last)
    if position > end or not got.startswith(first) or not got.endswith(last):
        return False
    for piece in middle:  # the earliest place for each leaves most room for the rest
        if (position := got.find(piece, position, end)) < 0:
            return False
        position += len(piece)
    return True


def _difference(want: list[str], got: list[str], flags: int) -> tuple[str, list[str]] | None:
    """Return the name and the lines of the diff that the flags ask for, if the texts are long enough for one."""
    import difflib

    if flags & options.REPORT_NDIFF or min(len(want), len(got)) > 2:
        if flags & options.REPORT_UDIFF:
            return "unified diff with -expected +actual", list(difflib.unified_diff(want, got, n=2))[2:]
        if flags & options.REPORT_CDIFF:
            return "context diff with expected followed by actual", list(difflib.context_diff(want, got, n=2))[2:]
        if flags & options.REPORT_NDIFF:
            return "ndiff with -expected +actual", list(difflib.ndiff(want, got))
    return None


class OutputChecker:
    """Decides whether output is as wanted, and describes how it is not."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        want, got = [text.encode("ascii", "backslashreplace").decode() for text in (want, got)]
        if got == want:
            return True
        if not optionflags & options.DONT_ACCEPT_TRUE_FOR_1 and (got, want) in (("True\n", "1\n"), ("False\n", "0\n")):
            return True
        if not optionflags & options.DONT_ACCEPT_BLANKLINE:
            want = "\n".join(["" if line.rstrip() == _BLANK else line for line in want.split("\n")])
            got = "\n".join([line if line.strip() else "" for line in got.split("\n")])
        if optionflags & options.NORMALIZE_WHITESPACE:
            want, got = " ".join(want.split()), " ".join(got.split())
        return got == want or bool(optionflags & options.ELLIPSIS) and _fits_ellipses(want, got)

    def output_difference(self, example: Any, got: str, optionflags: int) -> str:
        want = example.want
        if not optionflags & options.DONT_ACCEPT_BLANKLINE:
            *lines, tail = got.split("\n")
            got = "\n".join([*[line if line.strip(" ") else _BLANK for line in lines], tail])
        if diff := _difference(want.splitlines(True), got.splitlines(True), optionflags):
            return f"Differences ({diff[0]}):\n{indented(''.join(diff[1]))}"
        expected = f"Expected:\n{indented(want)}" if want else "Expected nothing\n"
        return expected + (f"Got:\n{indented(got)}" if got else "Got nothing\n")
