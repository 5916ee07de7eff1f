"""The client of XML-RPC, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    functions="dumps getparser loads", errors="Error Fault:Error ProtocolError:Error ResponseError:Error",
    classes="""Binary DateTime ExpatParser Marshaller MultiCall Server ServerProxy Transport SafeTransport:Transport
        Unmarshaller""",
)
