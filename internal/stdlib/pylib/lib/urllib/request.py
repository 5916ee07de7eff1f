"""Fetching URLs, which coil does not offer. What only describes a request or a path works."""

import _lazy
import _unoffered

from .error import ContentTooShortError as ContentTooShortError
from .error import HTTPError as HTTPError
from .error import URLError
from .parse import quote, unquote, urlsplit


def pathname2url(pathname: str, *, add_scheme: bool = False) -> str:
    authority = "//" if pathname.startswith("/") else ""
    return ("file:" if add_scheme else "") + authority + quote(pathname, errors="surrogateescape")


def url2pathname(url: str, *, require_scheme: bool = False, resolve_host: bool = False) -> str:
    parts = urlsplit(url if require_scheme else "file:" + url)
    if parts.scheme != "file":
        raise URLError("URL is missing a 'file:' scheme")
    if parts.netloc not in ("", "localhost"):
        raise URLError("file:// scheme is supported only on localhost")
    return unquote(parts.path, errors="surrogateescape")


_unoffered.declare(
    globals(), "networking",
    functions="build_opener install_opener urlcleanup urlopen urlretrieve",
    classes="OpenerDirector BaseHandler HTTPPasswordMgr HTTPPasswordMgrWithDefaultRealm "
    "HTTPPasswordMgrWithPriorAuth AbstractBasicAuthHandler AbstractDigestAuthHandler " + ":BaseHandler ".join("""
        CacheFTPHandler DataHandler FTPHandler FileHandler HTTPBasicAuthHandler HTTPCookieProcessor
        HTTPDefaultErrorHandler HTTPDigestAuthHandler HTTPErrorProcessor HTTPHandler HTTPRedirectHandler HTTPSHandler
        ProxyBasicAuthHandler ProxyDigestAuthHandler ProxyHandler UnknownHandler:BaseHandler""".split()),
)
for _code in 301, 302, 303, 307, 308:  # subclasses borrow these as they are defined
    _name = f"http_error_{_code}"
    setattr(globals()["HTTPRedirectHandler"], _name, _unoffered.refusal(__name__, _name, "networking"))

__getattr__, __dir__ = _lazy.parts(globals(), {
    "urllib._request": """Request getproxies getproxies_environment parse_http_list parse_keqv_list proxy_bypass
        proxy_bypass_environment""",
    "urllib.response": "addclosehook addinfourl",
})
