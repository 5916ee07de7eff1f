"""Connections as streams, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="Server StreamReader StreamReaderProtocol StreamWriter",
    functions="open_connection open_unix_connection start_server start_unix_server",
)
