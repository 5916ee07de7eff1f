"""A mapping over the list of a response's headers."""

import re


def _checked(text: str) -> str:
    if type(text) is not str:
        raise AssertionError(f"Header names/values must be of type str (got {text!r})")
    if re.search(r"[\x00-\x08\x0a-\x1f\x7f]", text):
        raise ValueError("Control characters not allowed in headers")
    return text


class Headers:
    """Changes the list that it is given. Names ignore case and may repeat; a missing one gives None."""

    def __init__(self, headers: list[tuple[str, str]] | None = None) -> None:
        self._headers = [] if headers is None else headers
        if type(self._headers) is not list:
            raise TypeError("Headers must be a list of name/value tuples")
        for name, value in self._headers:
            _checked(name)
            _checked(value)

    def get_all(self, name: str) -> list[str]:
        return [value for key, value in self._headers if key.lower() == name.lower()]

    def get(self, name: str, default: str | None = None) -> str | None:
        return next(iter(self.get_all(name)), default)

    def __getitem__(self, name: str) -> str | None:
        return self.get(name)

    def __contains__(self, name: str) -> bool:
        return bool(self.get_all(name))

    def __len__(self) -> int:
        return len(self._headers)

    def __setitem__(self, name: str, val: str) -> None:
        header = _checked(name), _checked(val)
        del self[name]
        self._headers.append(header)

    def __delitem__(self, name: str) -> None:
        self._headers[:] = [header for header in self._headers if header[0].lower() != name.lower()]

    def setdefault(self, name: str, value: str) -> str:
        if name not in self:
            self[name] = value
        return self.get_all(name)[0]

    def add_header(self, _name: str, _value: str | None, **_params: str | None) -> None:
        """Add a header with parameters, in whose names an underscore stands for a hyphen."""
        parts = [] if _value is None else [_value]
        for key, value in _params.items():
            quoted = '="' + re.sub(r'["\\]', r"\\\g<0>", _checked(value)) + '"' if value else ""
            parts.append(key.replace("_", "-") + quoted)
        self._headers.append((_checked(_name), _checked("; ".join(parts))))

    def keys(self) -> list[str]:
        return [name for name, _ in self._headers]

    def values(self) -> list[str]:
        return [value for _, value in self._headers]

    def items(self) -> list[tuple[str, str]]:
        return self._headers.copy()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._headers!r})"

    def __str__(self) -> str:
        return "".join([f"{name}: {value}\r\n" for name, value in self._headers]) + "\r\n"

    def __bytes__(self) -> bytes:
        return str(self).encode("latin-1")
