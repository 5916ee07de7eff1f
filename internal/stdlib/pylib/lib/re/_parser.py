"""What packages ask of CPython's parser of patterns: how long a match can be."""

from _re import compile, match_lengths

from ._constants import MAXREPEAT as MAXREPEAT
from ._constants import error as error

MAXWIDTH = 1 << 64


class SubPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self._compiled = compile(pattern, flags)

    def getwidth(self) -> tuple[int, int]:
        """Return the least and the most characters that a match consumes."""
        least, most = match_lengths(self._compiled)
        return least, MAXWIDTH if most is None else most

    def __getitem__(self, index: object) -> None:
        raise NotImplementedError("coil does not offer CPython's parse tree of a pattern, only its getwidth()")


def parse(str: str | bytes, flags: int = 0) -> SubPattern:
    return SubPattern(str, flags)
