"""Tracebacks of a process in trouble. A script cannot crash coil, so enabling the handler only sets its flag."""

import sys

from _unoffered import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_enabled = False


def enable(file: object = None, all_threads: bool = True, c_stack: bool = True) -> None:
    global _enabled
    _enabled = True


def disable() -> bool:
    global _enabled
    was_enabled, _enabled = _enabled, False
    return was_enabled


def is_enabled() -> bool:
    return _enabled


def dump_traceback(file: Any = None, all_threads: bool = True) -> None:
    """Write the calls of the current thread."""
    from traceback import walk_stack

    print("Stack (most recent call first):", file=file or sys.stderr)
    for frame, line in walk_stack(sys._getframe(1)):
        print(f'  File "{frame.f_code.co_filename}", line {line} in {frame.f_code.co_name}', file=file or sys.stderr)


def cancel_dump_traceback_later() -> None:
    """Do nothing: no dump can have been scheduled."""


dump_traceback_later = refusal(__name__, "dump_traceback_later", "a watchdog")
