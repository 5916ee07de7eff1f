"""The server of XML-RPC, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="DocXMLRPCServer SimpleXMLRPCDispatcher SimpleXMLRPCRequestHandler SimpleXMLRPCServer",
)
