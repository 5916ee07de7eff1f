"""The cookies of an HTTP client, by the Netscape protocol that browsers follow. RFC 2965 is not offered."""

import _lazy

from ._cookie import Cookie, http2time, time2isoz  # noqa: F401
from ._jar import CookieJar
from ._policy import CookiePolicy, DefaultCookiePolicy

_FILES = "FileCookieJar LWPCookieJar LoadError MozillaCookieJar"
__getattr__, __dir__ = _lazy.parts(globals(), {"http.cookiejar._files": _FILES})
__all__ = ["Cookie", "CookieJar", "CookiePolicy", "DefaultCookiePolicy"]
__all__ += _FILES.split()
