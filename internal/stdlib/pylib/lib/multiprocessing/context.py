"""Ways to start processes, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "child processes", classes="BaseContext Process SpawnContext SpawnProcess")
