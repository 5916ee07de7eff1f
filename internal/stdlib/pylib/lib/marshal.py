"""CPython's format for bytecode, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "CPython's marshal format", functions="dump dumps load loads", constants="version=5")
