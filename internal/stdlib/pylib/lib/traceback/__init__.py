"""Stack traces and exceptions as text, in the form in which the interpreter prints them."""

import sys

from ._report import TracebackException
from ._stack import FrameSummary, StackSummary, summarise_traceback, walk_stack, walk_tb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "FrameSummary", "StackSummary", "TracebackException", "clear_frames", "extract_stack", "extract_tb", "format_exc",
    "format_exception", "format_exception_only", "format_list", "format_stack", "format_tb", "print_exc",
    "print_exception", "print_last", "print_list", "print_stack", "print_tb", "walk_stack", "walk_tb",
]

_ABSENT: Any = object()


def _write(lines: Iterable[str], file: Any) -> None:
    print("".join(lines), end="", file=sys.stderr if file is None else file)


def format_list(extracted_list: Iterable[Any]) -> list[str]:
    return StackSummary.from_list(extracted_list).format()


def print_list(extracted_list: Iterable[Any], file: Any = None) -> None:
    _write(format_list(extracted_list), file)


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    return summarise_traceback(tb, limit)


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    _write(format_tb(tb, limit), file)


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    return StackSummary(reversed(StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)))


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    return extract_stack(f or sys._getframe(1), limit).format()


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    _write(format_stack(f or sys._getframe(1), limit), file)


def format_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, chain: bool = True,
    **kwargs: object,
) -> list[str]:
    if (value is _ABSENT) != (tb is _ABSENT):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _ABSENT:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, None if exc is None else exc.__traceback__
    return list(TracebackException(type(value), value, tb, limit=limit).format(chain=chain))


def print_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, file: Any = None,
    chain: bool = True, **kwargs: object,
) -> None:
    _write(format_exception(exc, value, tb, limit, chain), file)


def format_exception_only(exc: Any, /, value: Any = _ABSENT, *, show_group: bool = False, **kwargs: Any) -> list[str]:
    error = exc if value is _ABSENT else value
    return list(TracebackException(type(error), error, None, limit=0).format_exception_only(show_group=show_group))


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def print_last(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    if not hasattr(sys, "last_exc"):
        raise ValueError("no last exception")
    print_exception(sys.last_exc, limit=limit, file=file, chain=chain)


def clear_frames(tb: Any) -> None:
    """Drop the local variables of the finished calls in a traceback."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:  # it is still running
            pass
