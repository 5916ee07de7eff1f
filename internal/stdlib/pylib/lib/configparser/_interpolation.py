"""Values that refer to other values."""

import re

from ._errors import (
    InterpolationDepthError,
    InterpolationMissingOptionError,
    InterpolationSyntaxError,
    NoOptionError,
    NoSectionError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_INTERPOLATION_DEPTH = 10


class Interpolation:
    """Hooks through which values pass. These change nothing."""

    def before_get(self, parser: Any, section: str, option: str, value: str, defaults: Any) -> str:
        return value

    def before_set(self, parser: Any, section: str, option: str, value: str) -> str:
        return value

    before_read = before_write = before_set


class _References(Interpolation):
    _token: str  # matches a sign; group 1 is a second sign, and group 2 the name in a well-formed reference
    _opener: str
    _sign: str

    def _resolve(self, parser: Any, section: str, name: str, values: Any) -> tuple[str, str, Any]:
        """Return the raw value of a reference, and the section and values in which its own references count."""
        return values[parser.optionxform(name)], section, values

    def before_get(self, parser: Any, section: str, option: str, value: str, defaults: Any) -> str:
        if type(value) is str and self._sign not in value:
            return value

        def expand(text: str, home: str, values: Any, depth: int) -> str:
            def replace(token: re.Match[str]) -> str:
                if token[1]:
                    return token[1]
                if not token[2]:
                    raise InterpolationSyntaxError(option, home, self._complaint(text[token.start() :]))
                try:
                    found = self._resolve(parser, home, token[2], values)
                except KeyError, NoSectionError, NoOptionError:
                    raise InterpolationMissingOptionError(option, home, value, token[2]) from None
                return expand(*found, depth + 1)

            if depth > MAX_INTERPOLATION_DEPTH and re.search(self._token, text):
                raise InterpolationDepthError(option, home, value)
            return re.sub(self._token, replace, text or "")

        return expand(value, section, defaults, 1)

    def _complaint(self, rest: str) -> str:
        if rest[1:2] == self._opener:
            return f"bad interpolation variable reference {rest!r}"
        return f"{rest[0]!r} must be followed by {rest[0]!r} or {self._opener!r}, found: {rest!r}"

    def before_set(self, parser: Any, section: str, option: str, value: str) -> str:
        skipped = 0  # the position in the message leaves out what is well formed
        for token in re.finditer(self._token, value):
            if not token.lastindex:
                raise ValueError(f"invalid interpolation syntax in {value!r} at position {token.start() - skipped}")
            skipped += len(token[0])
        return value


class BasicInterpolation(_References):
    """%(option)s stands for another value of the section, and %% for %."""

    _sign, _token, _opener = "%", r"%(?:(%)|\(([^)]+)\)s)?", "("


class ExtendedInterpolation(_References):
    """${option} or ${section:option} stands for another value, and $$ for $."""

    _sign, _token, _opener = "$", r"\$(?:(\$)|\{([^}]+)\})?", "{"

    def _resolve(self, parser: Any, section: str, name: str, values: Any) -> tuple[str, str, Any]:
        if ":" in name:
            section, name = name.split(":", 1)
            values = parser._visible(section, None)
        return super()._resolve(parser, section, name, values)
