"""Functions to call when the command's script ends, and what to flush when any run does."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_calls: list[tuple[Any, tuple[Any, ...], dict[str, Any]]] = []
_unflushed: dict[int, Any] = {}  # by id, the log handlers that were used in this run
_LONGEST_CHAIN = 8  # a handler that logs as it flushes would go on for ever


def register(func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Callable[..., Any]:
    if not callable(func):
        raise TypeError("the first argument must be callable")
    _calls.append((func, args, kwargs))
    return func


def unregister(func: Callable[..., Any], /) -> None:
    _calls[:] = [call for call in _calls if call[0] != func]


def _run_exitfuncs() -> None:
    """Make the calls, last first. A failure is reported, and the rest go on."""
    for func, args, kwargs in _calls[::-1]:
        try:
            func(*args, **kwargs)
        except BaseException as failure:
            from traceback import print_exception

            print(f"Exception ignored in atexit callback {func!r}:", file=sys.stderr)
            print_exception(failure.with_traceback(failure.__traceback__ and failure.__traceback__.tb_next))
    _calls.clear()


def _flush() -> None:
    """Flush each handler, and then any that it passed its records to."""
    for _ in range(_LONGEST_CHAIN):
        for key in list(_unflushed):
            _unflushed.pop(key)._flush_for_exit()
        if not _unflushed:
            return
