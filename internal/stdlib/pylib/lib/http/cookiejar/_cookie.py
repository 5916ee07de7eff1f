"""One cookie, and how a Set-Cookie header describes it."""

import time
from urllib.parse import quote, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIELDS = """version name value port port_specified domain domain_specified domain_initial_dot path path_specified
    secure expires discard comment comment_url"""
_STANDARD = ("comment", "commenturl", "discard", "domain", "expires", "max-age", "path", "port", "secure", "version")


class Cookie:
    """A cookie as a client keeps it."""

    __module__ = "http.cookiejar"

    def __init__(
        self, version: Any, name: str, value: str | None, port: str | None, port_specified: bool, domain: str,
        domain_specified: bool, domain_initial_dot: bool, path: str, path_specified: bool, secure: bool, expires: Any,
        discard: bool, comment: str | None, comment_url: str | None, rest: Any, rfc2109: bool = False,
    ) -> None:
        if port is None and port_specified is True:
            raise ValueError("if port is None, port_specified must be false")
        self.version = None if version is None else int(version)
        self.name, self.value, self.port, self.port_specified = name, value, port, port_specified
        self.domain, self.domain_specified = domain.lower(), domain_specified
        self.domain_initial_dot, self.path, self.path_specified = domain_initial_dot, path, path_specified
        self.secure, self.expires = secure, None if expires is None else int(float(expires))
        self.discard, self.comment, self.comment_url, self.rfc2109 = discard, comment, comment_url, rfc2109
        self._rest = dict(rest or {})

    def has_nonstandard_attr(self, name: str) -> bool:
        return name in self._rest

    def get_nonstandard_attr(self, name: str, default: Any = None) -> Any:
        return self._rest.get(name, default)

    def set_nonstandard_attr(self, name: str, value: Any) -> None:
        self._rest[name] = value

    def is_expired(self, now: float | None = None) -> bool:
        return self.expires is not None and self.expires <= (time.time() if now is None else now)

    def _pair(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value}"

    def __str__(self) -> str:
        return f"<Cookie {self._pair()} for {self.domain}{'' if self.port is None else ':' + self.port}{self.path}>"

    def __repr__(self) -> str:
        fields = "".join([f"{name}={getattr(self, name)!r}, " for name in _FIELDS.split()])
        return f"{type(self).__name__}({fields}rest={self._rest!r}, rfc2109={self.rfc2109!r})"


class Address:
    """Where a request goes, in the terms that cookies are matched by."""

    host: str
    port: str

    def __init__(self, request: Any) -> None:
        parts = urlsplit(request.get_full_url())
        host, _, port = (parts.netloc or request.get_header("Host", "")).lower().rpartition(":")
        self.host, self.port = (host, port) if host and port.isdigit() else (host + _ + port, "80")
        self.effective_host = self.host if "." in self.host else self.host + ".local"
        self.path = "/" + escape_path(parts.path).removeprefix("/")

    def is_within(self, domain: str) -> bool:
        suffix = domain if domain.startswith(".") or not domain else "." + domain
        return f".{self.host}".endswith(suffix) or f".{self.effective_host}".endswith(suffix)


def escape_path(path: str) -> str:
    first, *escaped = quote(path, "%/;:@&=+$,!~*'()").split("%")
    return "%".join([first, *[part[:2].upper() + part[2:] for part in escaped]])


def http2time(text: str) -> int | None:
    """Return the seconds since the epoch for a date in one of HTTP's forms, or None."""
    from email.utils import mktime_tz, parsedate_tz

    fields = parsedate_tz(text)
    if fields is None or not 1970 <= fields[0] <= 9999:
        return None
    return int(mktime_tz((*fields[:9], fields[9] or 0)))


def time2isoz(t: float | None = None) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%SZ", time.gmtime(t))


def parse(header: str, address: Address) -> Cookie | None:
    """Return the cookie that a Set-Cookie header sets, or None if it is malformed."""
    (name, value), *attributes = [
        (key.strip(), text.strip() if equals else None)
        for key, equals, text in [part.partition("=") for part in header.split(";")]
    ]
    standard: dict[str, Any] = {}
    rest = {}
    for key, text in attributes:
        if key.lower() in _STANDARD:
            standard.setdefault(key.lower(), text)
        elif key:
            rest[key] = text
    if not name or any(standard.get(key, "") is None for key in ("domain", "path", "max-age", "version")):
        return None
    try:
        version = int(standard.get("version", "0").strip('"'))
        if "max-age" in standard:
            expires: int | None = int(time.time()) + int(standard["max-age"])
        else:
            expires = http2time((standard.get("expires") or "").strip('"'))
    except ValueError:
        return None
    domain, path, port = standard.get("domain"), standard.get("path"), standard.get("port")
    if port == "":
        return None
    folder = address.path.rpartition("/")[0] + "/" * (version > 0) or "/"
    return Cookie(
        0 if version == 1 else version, name, value,
        "".join((port or address.port).split()) if "port" in standard else None, bool(port),
        address.effective_host if domain is None else "." + domain.removeprefix("."), domain is not None,
        (domain or "").startswith("."),
        escape_path(path) if path else folder, bool(path),
        "secure" in standard, expires, expires is None or "discard" in standard,
        standard.get("comment"), standard.get("commenturl"), rest, rfc2109=version == 1,
    )
