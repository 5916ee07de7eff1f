"""Fetching URLs, which coil does not offer. The conversions between paths and file URLs work."""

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
    functions="""build_opener getproxies getproxies_environment install_opener parse_http_list parse_keqv_list
        proxy_bypass proxy_bypass_environment urlcleanup urlopen urlretrieve""",
    classes="Request OpenerDirector BaseHandler HTTPPasswordMgr HTTPPasswordMgrWithDefaultRealm "
    "HTTPPasswordMgrWithPriorAuth AbstractBasicAuthHandler AbstractDigestAuthHandler " + ":BaseHandler ".join("""
        CacheFTPHandler DataHandler FTPHandler FileHandler HTTPBasicAuthHandler HTTPCookieProcessor
        HTTPDefaultErrorHandler HTTPDigestAuthHandler HTTPErrorProcessor HTTPHandler HTTPRedirectHandler HTTPSHandler
        ProxyBasicAuthHandler ProxyDigestAuthHandler ProxyHandler UnknownHandler:BaseHandler""".split()),
)
