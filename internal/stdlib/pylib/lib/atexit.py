"""Functions to call when the command's script ends."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_calls: list[tuple[Any, tuple[Any, ...], dict[str, Any]]] = []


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
