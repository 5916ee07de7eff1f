"""Calls that run on other threads, and the means to wait for their results."""

import _lazy

from ._base import (
    ALL_COMPLETED,
    FIRST_COMPLETED,
    FIRST_EXCEPTION,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    InvalidStateError,
    TimeoutError,
    as_completed,
    wait,
)

__all__ = [
    "ALL_COMPLETED", "FIRST_COMPLETED", "FIRST_EXCEPTION", "BrokenExecutor", "CancelledError", "Executor", "Future",
    "InterpreterPoolExecutor", "InvalidStateError", "ProcessPoolExecutor", "ThreadPoolExecutor", "TimeoutError",
    "as_completed", "wait",
]

__getattr__, __dir__ = _lazy.parts(globals(), {
    "concurrent.futures.thread": "ThreadPoolExecutor",
    "concurrent.futures.process": "ProcessPoolExecutor",
    "concurrent.futures.interpreter": "InterpreterPoolExecutor",
})
