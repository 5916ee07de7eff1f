"""The cookies of an HTTP server, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="BaseCookie SimpleCookie:BaseCookie Morsel", errors="CookieError",
)
