"""Jars that are saved to files."""

import os
import re

import _unoffered

from ._cookie import Cookie
from ._jar import CookieJar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HTTP_ONLY = "#HttpOnly_"


class LoadError(OSError):
    """A file that is not in the jar's format."""

    __module__ = "http.cookiejar"


class FileCookieJar(CookieJar):
    """The base of jars that have a file format."""

    __module__ = "http.cookiejar"

    def __init__(self, filename: Any = None, delayload: bool = False, policy: Any = None) -> None:
        super().__init__(policy)
        self.filename, self.delayload = None if filename is None else os.fspath(filename), bool(delayload)

    def _chosen(self, filename: Any) -> Any:
        if filename is None and self.filename is None:
            raise ValueError("a filename was not supplied (nor was the CookieJar instance initialised with one)")
        return self.filename if filename is None else filename

    def save(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        raise NotImplementedError

    def _really_load(self, file: Any, filename: Any, ignore_discard: bool, ignore_expires: bool) -> None:
        raise NotImplementedError

    def load(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        with open(filename := self._chosen(filename)) as file:
            self._really_load(file, filename, ignore_discard, ignore_expires)

    def revert(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        """Replace the cookies by those of the file, or keep them if it cannot be read."""
        with self._cookies_lock:
            filename, before, self._cookies = self._chosen(filename), self._cookies, {}
            try:
                self.load(filename, ignore_discard, ignore_expires)
            except OSError:
                self._cookies = before
                raise


def _is_kept(cookie: Cookie, ignore_discard: bool, ignore_expires: bool) -> bool:
    return (ignore_discard or not cookie.discard) and (ignore_expires or not cookie.is_expired())


def _line(cookie: Cookie) -> str:
    name, value = ("", cookie.name) if cookie.value is None else (cookie.name, cookie.value)
    return "\t".join([
        _HTTP_ONLY * cookie.has_nonstandard_attr("HTTPOnly") + cookie.domain,
        str(cookie.domain.startswith(".")).upper(), cookie.path, str(bool(cookie.secure)).upper(),
        "" if cookie.expires is None else str(cookie.expires), name, value,
    ])


def _from_line(line: str) -> Cookie:
    domain, shared, path, secure, expires, name, value = line.removeprefix(_HTTP_ONLY).split("\t")
    dotted = domain.startswith(".")
    if dotted != (shared == "TRUE"):
        raise ValueError("the domain and its flag disagree")
    return Cookie(
        0, name or value, value if name else None, None, False, domain, dotted, dotted, path, False, secure == "TRUE",
        expires or None, not expires, None, None, {"HTTPOnly": ""} if line.startswith(_HTTP_ONLY) else {},
    )


class MozillaCookieJar(FileCookieJar):
    """A jar in the format of cookies.txt, which curl and wget also use."""

    __module__ = "http.cookiejar"

    def save(self, filename: Any = None, ignore_discard: bool = False, ignore_expires: bool = False) -> None:
        lines = [_line(cookie) + "\n" for cookie in self if _is_kept(cookie, ignore_discard, ignore_expires)]
        with open(self._chosen(filename), "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write("# Netscape HTTP Cookie File\n# http://curl.haxx.se/rfc/cookie_spec.html\n")
            file.write("# This is a generated file!  Do not edit.\n\n" + "".join(lines))

    def _really_load(self, file: Any, filename: Any, ignore_discard: bool, ignore_expires: bool) -> None:
        if not re.match("#( Netscape)? HTTP Cookie File", file.readline(), re.IGNORECASE):
            raise LoadError(f"{filename!r} does not look like a Netscape format cookies file")
        for line in file.read().split("\n"):
            if line.removeprefix(_HTTP_ONLY).strip()[:1] in ("", "#", "$"):
                continue
            try:
                cookie = _from_line(line)
            except (ValueError, OverflowError):
                raise LoadError(f"invalid Netscape format cookies file {filename!r}: {line!r}") from None
            if _is_kept(cookie, ignore_discard, ignore_expires):
                self.set_cookie(cookie)


class LWPCookieJar(FileCookieJar):
    """A jar that works in memory. Its file format, libwww-perl's, is not offered."""

    __module__ = "http.cookiejar"
    save = load = as_lwp_str = _unoffered.refusal("http.cookiejar", "LWPCookieJar's file", "libwww-perl's format")
