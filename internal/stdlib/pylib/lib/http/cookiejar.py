"""The cookies of an HTTP client, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    errors="LoadError:OSError",
    classes="""Cookie CookieJar FileCookieJar:CookieJar LWPCookieJar:FileCookieJar MozillaCookieJar:FileCookieJar
        CookiePolicy DefaultCookiePolicy:CookiePolicy""",
)
