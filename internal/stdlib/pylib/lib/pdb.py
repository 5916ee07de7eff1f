"""The debugger, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "a debugger", classes="Pdb", errors="Restart",
    functions="pm post_mortem run runcall runctx runeval set_trace set_trace_async",
)
