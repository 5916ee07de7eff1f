"""Connections, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="""BaseTransport DatagramTransport:BaseTransport ReadTransport:BaseTransport
        SubprocessTransport:BaseTransport WriteTransport:BaseTransport Transport:WriteTransport""",
)
