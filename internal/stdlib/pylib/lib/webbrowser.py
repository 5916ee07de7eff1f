"""Opening a browser, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "child processes",
    functions="get open open_new open_new_tab register", errors="Error",
)
