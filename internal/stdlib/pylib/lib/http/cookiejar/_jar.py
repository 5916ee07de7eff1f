"""The store of cookies."""

from _thread import RLock

from ._cookie import Address, parse
from ._policy import DefaultCookiePolicy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ._cookie import Cookie


class CookieJar:
    """Takes cookies from responses and adds them to requests."""

    __module__ = "http.cookiejar"

    def __init__(self, policy: Any = None) -> None:
        self._policy = DefaultCookiePolicy() if policy is None else policy
        # Subclasses in packages use both of these. The cookies go by domain, then path, then name.
        self._cookies: dict[str, dict[str, dict[str, Cookie]]] = {}
        self._cookies_lock = RLock()

    def set_policy(self, policy: Any) -> None:
        self._policy = policy

    def _stored(self) -> list[Cookie]:
        with self._cookies_lock:
            return [cookie for paths in self._cookies.values() for names in paths.values() for cookie in names.values()]

    def __iter__(self) -> Iterator[Cookie]:
        return iter(self._stored())

    def __len__(self) -> int:
        return len(self._stored())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}[{', '.join(map(repr, self))}]>"

    def __str__(self) -> str:
        return f"<{type(self).__name__}[{', '.join(map(str, self))}]>"

    def set_cookie(self, cookie: Cookie) -> None:
        with self._cookies_lock:
            self._cookies.setdefault(cookie.domain, {}).setdefault(cookie.path, {})[cookie.name] = cookie

    def set_cookie_if_ok(self, cookie: Cookie, request: Any) -> None:
        if self._policy.set_ok(cookie, request):
            self.set_cookie(cookie)

    def make_cookies(self, response: Any, request: Any) -> list[Cookie]:
        """Return the cookies that a response sets. One that has expired removes its namesake instead."""
        address, cookies = Address(request), []
        for header in response.info().get_all("Set-Cookie", []) if self._policy.netscape else ():
            if (cookie := parse(header, address)) is None:
                continue
            if not cookie.is_expired():
                cookies.append(cookie)
            elif address.is_within(cookie.domain):
                with self._cookies_lock:
                    self._cookies.get(cookie.domain, {}).get(cookie.path, {}).pop(cookie.name, None)
        return cookies

    def extract_cookies(self, response: Any, request: Any) -> None:
        for cookie in self.make_cookies(response, request):
            self.set_cookie_if_ok(cookie, request)

    def add_cookie_header(self, request: Any) -> None:
        policy = self._policy
        cookies = [
            cookie for cookie in self._stored()
            if policy.domain_return_ok(cookie.domain, request) and policy.path_return_ok(cookie.path, request)
            and policy.return_ok(cookie, request)
        ]
        if cookies and not request.has_header("Cookie"):
            cookies.sort(key=lambda cookie: -len(cookie.path))
            request.add_unredirected_header("Cookie", "; ".join([cookie._pair() for cookie in cookies]))
        self.clear_expired_cookies()

    def clear(self, domain: Any = None, path: Any = None, name: str | None = None) -> None:
        """Remove every cookie, or those of a domain or path, or one. It is a KeyError if there are none."""
        with self._cookies_lock:
            if name is not None:
                if domain is None or path is None:
                    raise ValueError("domain and path must be given to remove a cookie by name")
                del self._cookies[domain][path][name]
            elif path is not None:
                if domain is None:
                    raise ValueError("domain must be given to remove cookies by path")
                del self._cookies[domain][path]
            elif domain is not None:
                del self._cookies[domain]
            else:
                self._cookies = {}

    def _clear_where(self, unwanted: Callable[[Cookie], bool]) -> None:
        with self._cookies_lock:
            for cookie in filter(unwanted, self._stored()):
                self.clear(cookie.domain, cookie.path, cookie.name)

    def clear_session_cookies(self) -> None:
        self._clear_where(lambda cookie: cookie.discard)

    def clear_expired_cookies(self) -> None:
        self._clear_where(lambda cookie: cookie.is_expired())
