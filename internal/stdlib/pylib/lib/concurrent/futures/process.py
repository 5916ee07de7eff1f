"""Not offered: a sandbox starts no processes. ThreadPoolExecutor has the same interface."""

import _unoffered

from ._base import BrokenExecutor as BrokenExecutor
from ._base import Executor as Executor

_unoffered.declare(
    globals(), "child processes", classes="ProcessPoolExecutor:Executor", errors="BrokenProcessPool:BrokenExecutor"
)
