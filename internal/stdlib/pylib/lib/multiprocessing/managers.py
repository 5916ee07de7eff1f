"""Objects shared between processes, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "child processes", classes="BaseManager BaseProxy Namespace SyncManager:BaseManager")
