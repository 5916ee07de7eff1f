"""Pipes between processes, which coil does not offer."""

import _unoffered

_unoffered.declare(globals(), "child processes", classes="Client Connection Listener Pipe", functions="wait")
