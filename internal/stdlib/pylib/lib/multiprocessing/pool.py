"""Pools of processes, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "child processes", classes="ApplyResult AsyncResult MapResult Pool ThreadPool:Pool")
