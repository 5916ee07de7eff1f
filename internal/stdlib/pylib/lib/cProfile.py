"""Profiling from within a script, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "profiling from within a script",
    classes="Profile", functions="run runctx",
)
