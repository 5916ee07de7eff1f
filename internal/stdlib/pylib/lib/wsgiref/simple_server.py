"""A web server, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="ServerHandler WSGIRequestHandler WSGIServer", functions="demo_app make_server",
)
