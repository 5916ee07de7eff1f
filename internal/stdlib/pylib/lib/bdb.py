"""The base of debuggers, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "a debugger", functions="set_trace", classes="Bdb Breakpoint", errors="BdbQuit")
