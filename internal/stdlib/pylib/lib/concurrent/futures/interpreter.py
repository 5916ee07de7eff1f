"""Not offered: a script has one interpreter. ThreadPoolExecutor has the same interface."""

import _unoffered

from .thread import BrokenThreadPool as BrokenThreadPool
from .thread import ThreadPoolExecutor as ThreadPoolExecutor

_unoffered.declare(
    globals(), "other interpreters", classes="InterpreterPoolExecutor:ThreadPoolExecutor",
    errors="BrokenInterpreterPool:BrokenThreadPool",
)
