"""The names from CPython's module of this name that packages use beside re._parser."""

from . import PatternError

error = PatternError
MAXREPEAT = (1 << 32) - 1
