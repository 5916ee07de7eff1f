"""Answers questions about the lines of a robots.txt."""

import time
from collections import namedtuple

import _unoffered

from .parse import quote, unquote, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = ["RobotFileParser"]

RequestRate = namedtuple("RequestRate", "requests seconds")


def _normal(url: str) -> str:
    parts = urlsplit(url)
    return quote(unquote(parts.path + (parts.query and "?" + parts.query)))


class _Group:
    """What holds for some user agents."""

    def __init__(self) -> None:
        self.agents: list[str] = []
        self.rules: list[tuple[str, bool]] = []  # a prefix, and whether it is allowed
        self.delay: int | None = None
        self.rate: RequestRate | None = None
        self.has_body = False

    def add(self, field: str, value: str) -> None:
        self.has_body = True
        requests, _, seconds = map(str.strip, value.partition("/"))
        if field in ("allow", "disallow"):
            self.rules.append((_normal(value), field == "allow" or not value))
        elif field == "crawl-delay" and value.isdecimal():
            self.delay = int(value)
        elif field == "request-rate" and requests.isdecimal() and seconds.isdecimal():
            self.rate = RequestRate(int(requests), int(seconds))


class RobotFileParser:
    """The rules of one site. It cannot fetch them: give them to parse."""

    read = _unoffered.refusal(__name__, "RobotFileParser.read", "networking")

    def __init__(self, url: str = "") -> None:
        self.url, self.last_checked = url, 0.0
        self.allow_all = self.disallow_all = False
        self.sitemaps: list[str] = []
        self._groups: list[_Group] = []

    def set_url(self, url: str) -> None:
        self.url = url

    def mtime(self) -> float:
        return self.last_checked

    def modified(self) -> None:
        self.last_checked = time.time()

    def parse(self, lines: Iterable[str]) -> None:
        self.modified()
        group = None
        for line in lines:
            field, _, value = map(str.strip, line.partition("#")[0].partition(":"))
            field = field.lower()
            if not line:
                group = None
            elif field == "sitemap":
                self.sitemaps.append(value)
            elif field == "user-agent":
                if group is None or group.has_body:
                    self._groups.append(group := _Group())
                group.agents.append(value.lower())
            elif group and field in ("allow", "disallow", "crawl-delay", "request-rate"):
                group.add(field, value)

    def _group(self, useragent: str) -> _Group:
        product = useragent.partition("/")[0].lower()
        groups = sorted([group for group in self._groups if group.has_body], key=lambda group: "*" in group.agents)
        return next((g for g in groups if any(agent == "*" or agent in product for agent in g.agents)), _Group())

    def can_fetch(self, useragent: str, url: str) -> bool:
        if self.disallow_all or self.allow_all or not self.last_checked:
            return self.allow_all and not self.disallow_all
        path = _normal(url) or "/"
        return next((allowed for prefix, allowed in self._group(useragent).rules if path.startswith(prefix)), True)

    def crawl_delay(self, useragent: str) -> int | None:
        return self._group(useragent).delay

    def request_rate(self, useragent: str) -> RequestRate | None:
        return self._group(useragent).rate

    def site_maps(self) -> list[str] | None:
        return self.sitemaps or None
