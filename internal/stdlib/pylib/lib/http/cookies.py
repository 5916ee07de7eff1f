"""The cookies of an HTTP server: reading a Cookie header, and writing Set-Cookie."""

import re

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator
    from typing import Any

__all__ = ["BaseCookie", "CookieError", "SimpleCookie"]

_is_token = re.compile(r"[\w!#$%&'*+.^`|~:-]+", re.ASCII).fullmatch
_has_control = re.compile(r"[\x00-\x1f\x7f]").search
_NEEDS_ESCAPE = re.compile(r'["\\,;\x00-\x1f\x7f-\xff]')
_ESCAPE = re.compile(r"\\([0-3][0-7][0-7]|.)")
_PAIR = re.compile(
    r"""\s* ([!#-:<-Z^-~][!#-:<>-Z^-~]*)
    (?: \s*=\s* ( "(?:[^"\\]|\\.)*+" | \w+,\s[\w\s-]{9,11}\s[\d:]{8}\sGMT | [!#-:<-\[\]-~]* ) )?
    (?: \s*; | \s+ | $ )""",
    re.ASCII | re.VERBOSE,
)


class CookieError(Exception):
    """A name or an attribute that a cookie cannot have."""


def _quote(text: Any) -> Any:
    if text is None or _is_token(text):
        return text
    return '"' + _NEEDS_ESCAPE.sub(lambda c: "\\" + (c[0] if c[0] in '"\\' else f"{ord(c[0]):03o}"), text) + '"'


def _unquote(text: Any) -> Any:
    if not text or len(text) < 2 or not text[0] == text[-1] == '"':
        return text
    return _ESCAPE.sub(lambda code: chr(int(code[1], 8)) if len(code[1]) == 3 else code[1], text[1:-1])


def _refuse_controls(*parts: object) -> None:
    """A line break would start a header of the sender's choosing."""
    if any(_has_control(str(part)) for part in parts):
        raise CookieError("Control characters are not allowed in cookies " + " ".join(map(repr, parts)))


class Morsel(dict[str, "Any"]):
    """One cookie. As a dict, it holds the attributes."""

    __class_getitem__ = class_getitem
    _reserved = {
        spelling.lower(): spelling
        for spelling in "expires Path Comment Domain Max-Age Secure HttpOnly Version SameSite Partitioned".split()
    }
    _flags = {"secure", "httponly", "partitioned"}

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(self._reserved, ""))
        self._key: Any = None
        self._value: Any = None
        self._coded_value: Any = None

    key = property(lambda self: self._key)
    value = property(lambda self: self._value)
    coded_value = property(lambda self: self._coded_value)

    def _attribute(self, name: str, value: object) -> str:
        if not self.isReservedKey(name):
            raise CookieError(f"Invalid attribute {name.lower()!r}")
        _refuse_controls(name, value)
        return name.lower()

    def isReservedKey(self, K: str) -> bool:
        return K.lower() in self._reserved

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(self._attribute(name, value), value)

    def setdefault(self, key: str, val: Any = None) -> Any:
        return super().setdefault(self._attribute(key, val), val)

    def update(self, values: Any) -> None:  # type: ignore[override]
        super().update({self._attribute(name, value): value for name, value in dict(values).items()})

    def __ior__(self, values: Any) -> Morsel:  # type: ignore[override, misc]
        self.update(values)
        return self

    def set(self, key: str, val: Any, coded_val: Any) -> None:
        if self.isReservedKey(key):
            raise CookieError(f"Attempt to set a reserved key {key!r}")
        if not _is_token(key):
            raise CookieError(f"Illegal key {key!r}")
        _refuse_controls(key, val, coded_val)
        self._key, self._value, self._coded_value = key, val, coded_val

    def __getstate__(self) -> dict[str, Any]:
        return {"key": self._key, "value": self._value, "coded_value": self._coded_value}

    def __setstate__(self, state: dict[str, Any]) -> None:
        _refuse_controls(*state.values())
        self._key, self._value, self._coded_value = state["key"], state["value"], state["coded_value"]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Morsel):
            return NotImplemented
        return super().__eq__(other) and self.__getstate__() == other.__getstate__()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def copy(self) -> Morsel:
        twin = Morsel()
        dict.update(twin, self)
        vars(twin).update(vars(self))
        return twin

    def _written(self, name: str, value: Any) -> str:
        if name in self._flags:
            return self._reserved[name] if value else ""
        if name == "expires" and isinstance(value, int):
            from email.utils import formatdate
            from time import time

            value = formatdate(time() + value, usegmt=True)
        elif name == "comment" and isinstance(value, str):
            value = _quote(value)
        return f"{self._reserved[name]}={value}"

    def OutputString(self, attrs: Container[str] | None = None) -> str:
        wanted = self._reserved if attrs is None else attrs
        attributes = [self._written(name, self[name]) for name in sorted(self) if name in wanted and self[name] != ""]
        return "; ".join([f"{self.key}={self.coded_value}", *filter(None, attributes)])

    def output(self, attrs: Container[str] | None = None, header: str = "Set-Cookie:") -> str:
        _refuse_controls(line := f"{header} {self.OutputString(attrs)}")
        return line

    __str__ = output

    def js_output(self, attrs: Container[str] | None = None) -> str:
        from urllib.parse import quote

        text = f'decodeURIComponent("{quote(self.OutputString(attrs), safe="")}")'
        lines = ['<script type="text/javascript">', "<!-- begin hiding", f"document.cookie = {text};"]
        return "\n        ".join(["", *lines, "// end hiding -->", "</script>", ""])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.OutputString()}>"


def _pairs(header: str) -> Iterator[tuple[str, Any]]:
    position = 0
    while found := _PAIR.match(header, position):
        yield found[1], found[2]
        position = found.end()


class BaseCookie(dict[str, "Any"]):
    """Maps names to morsels."""

    def __init__(self, input: Any = None) -> None:
        if input:
            self.load(input)

    def value_decode(self, val: str) -> tuple[Any, str]:
        return val, val

    def value_encode(self, val: Any) -> tuple[Any, str]:
        return str(val), str(val)

    def _put(self, name: str, value: Any, coded: str) -> Morsel:
        morsel = self[name] if name in self else Morsel()
        morsel.set(name, value, coded)
        super().__setitem__(name, morsel)
        return morsel

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, Morsel):
            super().__setitem__(name, value)
        else:
            self._put(name, *self.value_encode(value))

    def load(self, rawdata: Any) -> None:
        """Add the cookies of a mapping or a header. A malformed header adds none."""
        if not isinstance(rawdata, str):
            for name, value in rawdata.items():
                self[name] = value
            return
        cookies: list[tuple[str, str, dict[str, Any]]] = []
        for name, value in _pairs(rawdata):
            if name.startswith("$"):
                if cookies:
                    cookies[-1][2][name[1:]] = value
            elif name.lower() not in Morsel._reserved:
                if value is None:
                    return
                cookies.append((name, value, {}))
            elif not cookies or value is None and name.lower() not in Morsel._flags:
                return
            else:
                cookies[-1][2][name] = True if value is None else _unquote(value)
        for name, value, attributes in cookies:
            self._put(name, *self.value_decode(value)).update(attributes)

    def output(self, attrs: Container[str] | None = None, header: str = "Set-Cookie:", sep: str = "\r\n") -> str:
        return sep.join([self[name].output(attrs, header) for name in sorted(self)])

    __str__ = output

    def js_output(self, attrs: Container[str] | None = None) -> str:
        return "".join([self[name].js_output(attrs) for name in sorted(self)])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join([f'{name}={self[name].value!r}' for name in sorted(self)])}>"


class SimpleCookie(BaseCookie):
    """Cookies whose values are strings, quoted where they need it."""

    def value_decode(self, val: str) -> tuple[Any, str]:
        return _unquote(val), val

    def value_encode(self, val: Any) -> tuple[Any, str]:
        return str(val), _quote(str(val))
