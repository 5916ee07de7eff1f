"""The parts of urllib.request that only describe a request."""

import os
import re

from .parse import unquote, unwrap, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Request:
    """A URL with a method, headers and a body."""

    __module__ = "urllib.request"
    fragment: str | None

    def __init__(
        self, url: str, data: Any = None, headers: Any = None, origin_req_host: str | None = None,
        unverifiable: bool = False, method: str | None = None,
    ) -> None:
        self.full_url, self._data, self.unverifiable = url, data, unverifiable
        self.headers: dict[str, Any] = {}
        self.unredirected_hdrs: dict[str, Any] = {}
        self._tunnel_host: str | None = None
        for name, value in (headers or {}).items():
            self.add_header(name, value)
        if origin_req_host is None:
            origin_req_host = re.sub(r":\d+$", "", urlsplit(self.full_url).netloc or self.get_header("Host", ""))
            origin_req_host = origin_req_host.lower()
        self.origin_req_host = origin_req_host
        if method:
            self.method = method

    @property
    def full_url(self) -> str:
        return f"{self._address}#{self.fragment}" if self.fragment else self._address

    @full_url.setter
    def full_url(self, url: str) -> None:
        address, mark, fragment = unwrap(url).rpartition("#")
        self._address, self.fragment = (address, fragment) if mark else (fragment, None)
        if not (parts := re.fullmatch(r"([^/:]+):(?://([^/#?]*))?(.*)", self._address, re.DOTALL)):
            raise ValueError(f"unknown url type: {self.full_url!r}")
        self.type, self.host, self.selector = parts[1].lower(), parts[2] and unquote(parts[2]), parts[3]
        if self.host is not None and self.selector[:1] not in ("", "/"):
            self.selector = "/" + self.selector

    @property
    def data(self) -> Any:
        return self._data

    @data.setter
    def data(self, data: Any) -> None:
        if data != self._data:
            self._data = data
            self.remove_header("Content-length")

    @data.deleter
    def data(self) -> None:
        self.data = None

    def get_method(self) -> str:
        return getattr(self, "method", "GET" if self.data is None else "POST")

    def get_full_url(self) -> str:
        return self.full_url

    def set_proxy(self, host: str, type: str) -> None:
        if self.type == "https" and not self._tunnel_host:
            self._tunnel_host = self.host
        else:
            self.type, self.selector = type, self.full_url
        self.host = host

    def has_proxy(self) -> bool:
        return self.selector == self.full_url

    def add_header(self, key: str, val: Any) -> None:
        self.headers[key.capitalize()] = val

    def add_unredirected_header(self, key: str, val: Any) -> None:
        self.unredirected_hdrs[key.capitalize()] = val

    def has_header(self, header_name: str) -> bool:
        return header_name in self.headers or header_name in self.unredirected_hdrs

    def get_header(self, header_name: str, default: Any = None) -> Any:
        return (self.unredirected_hdrs | self.headers).get(header_name, default)

    def remove_header(self, header_name: str) -> None:
        for table in self.headers, self.unredirected_hdrs:
            table.pop(header_name, None)

    def header_items(self) -> list[tuple[str, Any]]:
        return list((self.unredirected_hdrs | self.headers).items())


def parse_http_list(s: str) -> list[str]:
    """Split a header at the commas that are outside quotes."""
    items = [""]
    for piece in re.findall(r'"(?:[^"\\]|\\.)*+"?|,|[^",]+', s, re.DOTALL):
        if piece == ",":
            items.append("")
        else:
            items[-1] += re.sub(r"(?s)\\(.)", r"\1", piece) if piece[0] == '"' else piece
    return [item.strip() for item in (items if items[-1] else items[:-1])]


def parse_keqv_list(l: list[str]) -> dict[str, str]:  # noqa: E741
    pairs = [item.split("=", 1) for item in l]
    return {key: value[1:-1] if value[0] == value[-1] == '"' else value for key, value in pairs}


def getproxies() -> dict[str, str]:
    """Return the proxies that os.environ names, by scheme. A variable in lower case wins."""
    proxies = {}
    for name in sorted(os.environ, key=lambda name: name.endswith("_proxy")):
        from_client = name.lower() == "http_proxy" and not name.endswith("_proxy") and "REQUEST_METHOD" in os.environ
        if name.lower().endswith("_proxy") and not from_client:
            proxies[name[:-6].lower()] = os.environ[name]
    return {scheme: url for scheme, url in proxies.items() if url}


def proxy_bypass(host: str, proxies: dict[str, str] | None = None) -> bool:
    """Say whether no_proxy covers a host."""
    exempt = (getproxies() if proxies is None else proxies).get("no", "")
    names = tuple("." + name.strip().lstrip(".").lower() for name in exempt.split(",") if name.strip())
    return exempt == "*" or any(f".{form}".lower().endswith(names) for form in (host, re.sub(r":\d*$", "", host)))


getproxies_environment, proxy_bypass_environment = getproxies, proxy_bypass
