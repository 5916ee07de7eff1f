"""FTP, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="FTP FTP_TLS:FTP", constants="FTP_PORT=21",
    errors="Error error_perm:Error error_proto:Error error_reply:Error error_temp:Error",
)
all_errors = (globals()["Error"], OSError, EOFError)
