"""The receivers of a connection's events, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="""BaseProtocol BufferedProtocol:BaseProtocol DatagramProtocol:BaseProtocol Protocol:BaseProtocol
        SubprocessProtocol:BaseProtocol""",
)
