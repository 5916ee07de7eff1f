"""Reads the logins in a .netrc file."""

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["NetrcParseError", "netrc"]

_WORD = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*+)"?|((?:[^\s\\]|\\.)*+))', re.DOTALL)
_FIELDS = {"login": 0, "user": 0, "account": 1, "password": 2}


class NetrcParseError(Exception):
    """A fault at a line of the file."""

    def __init__(self, msg: str, filename: Any = None, lineno: int | None = None) -> None:
        super().__init__(msg)
        self.msg, self.filename, self.lineno = msg, filename, lineno

    def __str__(self) -> str:
        return f"{self.msg} ({self.filename}, line {self.lineno})"


class _Reader:
    def __init__(self, text: str, filename: Any) -> None:
        self._text, self._filename, self._position = text, filename, 0

    def word(self) -> str:
        found: Any = _WORD.match(self._text, self._position)
        self._position = found.end()
        return re.sub(r"(?s)\\(.)", r"\1", found[1] or found[2] or "")

    def keyword(self) -> str:
        """Return the next word that is not in a comment."""
        while (word := self.word()).startswith("#"):
            self.line()
        return word

    def line(self) -> str:
        start, self._position = self._position, self._text.find("\n", self._position) + 1 or len(self._text)
        return self._text[start : self._position]

    def error(self, message: str) -> NetrcParseError:
        return NetrcParseError(message, self._filename, 1 + self._text.count("\n", 0, self._position + 1))


class netrc:
    """The hosts and macros of a file, by default ~/.netrc."""

    def __init__(self, file: Any = None) -> None:
        self.hosts: dict[str, tuple[str, ...]] = {}
        self.macros: dict[str, list[str]] = {}
        path = os.path.expanduser("~/.netrc") if file is None else file
        with open(path, encoding="utf-8") as stream:
            self._read(_Reader(stream.read(), path))
        if file is None and any(login != "anonymous" for login, *_ in self.hosts.values()):
            status = os.stat(path)
            if status.st_uid != os.getuid() or status.st_mode & 0o077:
                raise NetrcParseError(
                    "~/.netrc access too permissive: access permissions must restrict access to only the owner"
                )

    def _read(self, reader: _Reader) -> None:
        word = reader.keyword()
        while word:
            if word not in ("machine", "default", "macdef"):
                raise reader.error(f"bad toplevel token {word!r}")
            if not (name := word if word == "default" else reader.word()):
                raise reader.error(f"missing {word!r} name")
            word = (self._read_macro if word == "macdef" else self._read_host)(reader, name)

    def _read_host(self, reader: _Reader, name: str) -> str:
        fields = ["", "", ""]
        while (word := reader.keyword()) in _FIELDS:
            fields[_FIELDS[word]] = reader.word()
        if word not in ("", "machine", "default", "macdef"):
            raise reader.error(f"bad follower token {word!r}")
        self.hosts[name] = tuple(fields)
        return word

    def _read_macro(self, reader: _Reader, name: str) -> str:
        reader.line()
        lines = self.macros[name] = []
        while (line := reader.line()) != "\n":
            if not line:
                raise reader.error("Macro definition missing null line terminator.")
            lines.append(line)
        return reader.keyword()

    def authenticators(self, host: str) -> tuple[str, ...] | None:
        """Return the login, account and password for a host."""
        return self.hosts.get(host, self.hosts.get("default"))

    def __repr__(self) -> str:
        hosts = [
            f"machine {host}\n\tlogin {login}\n" + (account and f"\taccount {account}\n") + f"\tpassword {password}\n"
            for host, (login, account, password) in self.hosts.items()
        ]
        return "".join(hosts + [f"macdef {name}\n{''.join(lines)}\n" for name, lines in self.macros.items()])
