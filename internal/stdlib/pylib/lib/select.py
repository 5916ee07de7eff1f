"""Waiting on descriptors, which coil does not offer."""

import _unoffered

error = OSError

_unoffered.declare(
    globals(), "waiting on descriptors", functions="poll select",
    constants="PIPE_BUF=4096 POLLIN=1 POLLPRI=2 POLLOUT=4 POLLERR=8 POLLHUP=16 POLLNVAL=32",
)
