"""Answers questions about the lines of a robots.txt, by RFC 9309."""

import re
import time
from collections import namedtuple

import _unoffered

from .parse import quote, unquote, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = ["RobotFileParser"]

RequestRate = namedtuple("RequestRate", "requests seconds")


def _normal(text: str, marks: str = "") -> str:
    """Spell a path and its query in one way. The marks, like the separators of a query, differ from their escapes."""
    path, question, query = text.partition("?")

    def respell(found: re.Match[str]) -> str:
        return quote(unquote(found[0], errors="surrogateescape"), errors="surrogateescape")

    return re.sub(f"[^?{marks}]+", respell, path) + question + re.sub(f"[^=&{marks}]+", respell, query)


def _matched(pattern: str, path: str) -> int:
    """Return the most of path that a rule matches, or -1. It never backtracks, however many * there are."""
    stem = pattern.rstrip("$*")
    ending = pattern[len(stem) :]
    first, *pieces = (stem + "*" * ending.startswith("*")).split("*")
    if not path.startswith(first):
        return -1
    at = len(first)
    for count, piece in enumerate(pieces, 1):
        if (at := (path.find if count < len(pieces) else path.rfind)(piece, at)) < 0:
            return -1
        at += len(piece)
    return -1 if ending and at < len(path) else at


class _Group:
    """What holds for one user agent."""

    def __init__(self) -> None:
        self.rules: list[tuple[str, bool]] = []  # a pattern, and whether it is allowed
        self.delay: int | None = None
        self.rate: RequestRate | None = None

    def add(self, field: str, value: str) -> None:
        requests, _, seconds = map(str.strip, value.partition("/"))
        if field in ("allow", "disallow"):
            self.rules.append((_normal(value, "*$"), field == "allow" or not value))
        elif field == "crawl-delay" and value.isdecimal():
            self.delay = int(value)
        elif field == "request-rate" and requests.isdecimal() and seconds.isdecimal():
            self.rate = RequestRate(int(requests), int(seconds))

    def allows(self, path: str) -> bool:
        """The longest match decides, and of two as long, the one that allows."""
        return max([(-1, True), *[(_matched(pattern, path), allowed) for pattern, allowed in self.rules]])[1]


class RobotFileParser:
    """The rules of one site. It cannot fetch them: give them to parse."""

    read = _unoffered.refusal(__name__, "RobotFileParser.read", "networking")

    def __init__(self, url: str = "") -> None:
        self.url, self.last_checked = url, 0.0
        self.allow_all = self.disallow_all = False
        self.sitemaps: list[str] = []
        self._groups: dict[str, _Group] = {}

    def set_url(self, url: str) -> None:
        self.url = url

    def mtime(self) -> float:
        return self.last_checked

    def modified(self) -> None:
        self.last_checked = time.time()

    def parse(self, lines: Iterable[str]) -> None:
        self.modified()
        current: set[_Group] = set()
        has_body = False
        for line in lines:
            field, colon, value = map(str.strip, line.partition("#")[0].partition(":"))
            field = colon and field.lower()
            if field == "sitemap":
                self.sitemaps.append(value)
            elif field == "user-agent":
                if has_body:
                    current, has_body = set(), False
                current.add(self._groups.setdefault(value.lower(), _Group()))
            elif field in ("allow", "disallow", "crawl-delay", "request-rate"):
                has_body = True
                for group in current:
                    group.add(field, value)

    def _group(self, useragent: str) -> _Group:
        name = useragent.lower()
        if name not in self._groups:
            product = name.partition("/")[0]
            name = next((agent for agent in self._groups if agent != "*" and agent in product), "*")
        return self._groups.get(name) or _Group()

    def can_fetch(self, useragent: str, url: str) -> bool:
        if self.disallow_all or self.allow_all or not self.last_checked:
            return self.allow_all and not self.disallow_all
        parts = urlsplit(url)
        path = _normal(parts.path + "?" * ("?" in url.partition("#")[0]) + parts.query) or "/"
        return path == "/robots.txt" or self._group(useragent).allows(path)

    def crawl_delay(self, useragent: str) -> int | None:
        return self._group(useragent).delay

    def request_rate(self, useragent: str) -> RequestRate | None:
        return self._group(useragent).rate

    def site_maps(self) -> list[str] | None:
        return self.sitemaps or None
