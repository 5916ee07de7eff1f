"""HTTP servers, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="""HTTPServer ThreadingHTTPServer:HTTPServer BaseHTTPRequestHandler
        SimpleHTTPRequestHandler:BaseHTTPRequestHandler""",
)
