"""Network servers, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="""BaseServer TCPServer:BaseServer UDPServer:TCPServer ThreadingMixIn ForkingMixIn
        ThreadingTCPServer:TCPServer ThreadingUDPServer:UDPServer BaseRequestHandler
        StreamRequestHandler:BaseRequestHandler DatagramRequestHandler:BaseRequestHandler""",
)
