"""The flags of re."""

import enum


class RegexFlag(enum.IntFlag, boundary=enum.KEEP):
    """An option of a regular expression."""

    __module__ = "re"

    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2  # noqa: E741
    LOCALE = L = 4
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64
    DEBUG = 128

    def __repr__(self) -> str:
        if not self:
            return "re.NOFLAG"
        known = [flag for flag in RegexFlag if flag.value & self.value]
        if not known:
            return f"re.RegexFlag({self.value})"
        unknown = self.value - sum(known)
        return "|".join(f"re.{flag.name}" for flag in known) + (f"|{unknown:#x}" if unknown else "")

    __str__ = __repr__


globals().update(RegexFlag.__members__)
