"""Paths as Windows spells them."""

import ntpath

from . import Path, UnsupportedOperation
from ._pure import PurePath


class PureWindowsPath(PurePath):
    __module__ = "pathlib"
    __slots__ = ()
    parser = ntpath


class WindowsPath(Path, PureWindowsPath):
    """Cannot be made: a script's files have POSIX names on every host."""

    __module__ = "pathlib"
    __slots__ = ()

    def __new__(cls, *segments: object, **options: object) -> WindowsPath:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
