"""Finding C libraries, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "calls to C", functions="dllist find_library")
