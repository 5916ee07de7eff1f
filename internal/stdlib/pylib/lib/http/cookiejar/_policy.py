"""Which cookies a jar accepts, and to whom it returns them."""

from ._cookie import Address

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._cookie import Cookie

# Under strict_domain, no cookie may be set for one of these followed by a country, as in .co.uk.
_PUBLIC_LABELS = """ac aero biz cat co com coop edu eu gov info int jobs mil mobi museum name net org pro travel"""


class CookiePolicy:
    """The questions that a jar asks."""

    __module__ = "http.cookiejar"

    def set_ok(self, cookie: Cookie, request: Any) -> bool:
        raise NotImplementedError

    def return_ok(self, cookie: Cookie, request: Any) -> bool:
        raise NotImplementedError

    def domain_return_ok(self, domain: str, request: Any) -> bool:
        return True

    def path_return_ok(self, path: str, request: Any) -> bool:
        return True


def _is_listed(domain: str, patterns: tuple[str, ...]) -> bool:
    domain = domain.lower()
    is_name = not domain.rpartition(".")[2].isdigit()
    return any(domain == p or is_name and p.startswith(".") and domain.endswith(p) for p in map(str.lower, patterns))


def _is_third_party(request: Any, address: Address) -> bool:
    origin = request.origin_req_host.lower()
    parent = origin.partition(".")[2]
    if address.host == origin:
        return False
    return "." not in parent or origin[-1].isdigit() or not address.host.endswith("." + parent)


class DefaultCookiePolicy(CookiePolicy):
    """The rules of the Netscape protocol, with lists of domains to block or allow."""

    __module__ = "http.cookiejar"
    DomainLiberal, DomainStrictNoDots, DomainStrictNonDomain, DomainStrict, DomainRFC2965Match = 0, 1, 2, 3, 4

    def __init__(
        self, blocked_domains: Any = None, allowed_domains: Any = None, netscape: bool = True, rfc2965: bool = False,
        rfc2109_as_netscape: bool | None = None, hide_cookie2: bool = False, strict_domain: bool = False,
        strict_rfc2965_unverifiable: bool = True, strict_ns_unverifiable: bool = False, strict_ns_domain: int = 0,
        strict_ns_set_initial_dollar: bool = False, strict_ns_set_path: bool = False,
        secure_protocols: Any = ("https", "wss"),
    ) -> None:
        if rfc2965 or rfc2109_as_netscape is False:
            raise NotImplementedError("coil does not offer the cookies of RFC 2965")
        self.netscape, self.rfc2965, self.rfc2109_as_netscape = netscape, rfc2965, rfc2109_as_netscape
        self.hide_cookie2, self.strict_rfc2965_unverifiable = hide_cookie2, strict_rfc2965_unverifiable
        self.strict_domain, self.strict_ns_domain = strict_domain, strict_ns_domain
        self.strict_ns_unverifiable, self.strict_ns_set_path = strict_ns_unverifiable, strict_ns_set_path
        self.strict_ns_set_initial_dollar, self.secure_protocols = strict_ns_set_initial_dollar, secure_protocols
        self.set_blocked_domains(blocked_domains or ())
        self.set_allowed_domains(allowed_domains)

    def blocked_domains(self) -> tuple[str, ...]:
        return self._blocked_domains

    def set_blocked_domains(self, blocked_domains: Any) -> None:
        self._blocked_domains: tuple[str, ...] = tuple(blocked_domains)

    def is_blocked(self, domain: str) -> bool:
        return _is_listed(domain, self._blocked_domains)

    def allowed_domains(self) -> tuple[str, ...] | None:
        return self._allowed_domains

    def set_allowed_domains(self, allowed_domains: Any) -> None:
        self._allowed_domains: tuple[str, ...] | None = None if allowed_domains is None else tuple(allowed_domains)

    def is_not_allowed(self, domain: str) -> bool:
        return self._allowed_domains is not None and not _is_listed(domain, self._allowed_domains)

    def _suits(self, cookie: Cookie, request: Any, address: Address) -> bool:
        """Apply the rules that hold in both directions."""
        if cookie.version != 0 or not self.netscape or not address.is_within(cookie.domain):
            return False
        if self.strict_ns_unverifiable and request.unverifiable and _is_third_party(request, address):
            return False
        return not cookie.port or address.port in cookie.port.split(",")

    def _may_claim(self, domain: str, address: Address) -> bool:
        """Say whether a host within a domain may set a cookie for all of it."""
        labels = domain.removeprefix(".").split(".")
        if len(labels) == 1 and not address.effective_host.endswith(".local"):
            return False
        if self.strict_domain and len(labels) == 2 and len(labels[1]) == 2 and labels[0] in _PUBLIC_LABELS.split():
            return False
        if self.strict_ns_domain & self.DomainRFC2965Match and not address.effective_host.endswith(domain):
            return False
        has_dots = "." in address.host[: -len(domain)] and not address.host[-1].isdigit()
        return not (self.strict_ns_domain & self.DomainStrictNoDots and has_dots)

    def set_ok(self, cookie: Cookie, request: Any) -> bool:
        address = Address(request)
        if self.is_blocked(cookie.domain) or self.is_not_allowed(cookie.domain):
            return False
        if self.strict_ns_set_initial_dollar and cookie.name.startswith("$"):
            return False
        if self.strict_ns_set_path and cookie.path_specified and not self.path_return_ok(cookie.path, request):
            return False
        if cookie.domain_specified and not self._may_claim(cookie.domain, address):
            return False
        return self._suits(cookie, request, address)

    def return_ok(self, cookie: Cookie, request: Any) -> bool:
        address = Address(request)
        if cookie.is_expired() or cookie.secure and request.type not in self.secure_protocols:
            return False
        if self.strict_ns_domain & self.DomainStrictNonDomain and not cookie.domain_specified:
            if cookie.domain != address.effective_host:
                return False
        return self._suits(cookie, request, address)

    def domain_return_ok(self, domain: str, request: Any) -> bool:
        return Address(request).is_within(domain) and not self.is_blocked(domain) and not self.is_not_allowed(domain)

    def path_return_ok(self, path: str, request: Any) -> bool:
        asked = Address(request).path
        return asked == path or asked.startswith(path.removesuffix("/") + "/")
