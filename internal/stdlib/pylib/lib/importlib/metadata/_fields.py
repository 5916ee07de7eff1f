"""The fields of a METADATA file, which has the form of a mail message."""

from email.message import Message
from email.parser import Parser
from textwrap import dedent
from typing import Any, Protocol

_REPEATED = frozenset(
    "classifier dynamic license-file obsoletes-dist platform project-url provides-dist provides-extra requires-dist "
    "requires-external supported-platform".split()
)


class PackageMetadata(Protocol):
    """What Distribution.metadata offers."""

    def __len__(self) -> int: ...
    def __contains__(self, item: str) -> bool: ...
    def __getitem__(self, key: str) -> str: ...
    def __iter__(self) -> Any: ...
    def get(self, name: str, failobj: Any = None) -> Any: ...
    def get_all(self, name: str, failobj: Any = None) -> Any: ...

    @property
    def json(self) -> dict[str, Any]: ...


class SimplePath(Protocol):
    """The part of pathlib.Path that a distribution's folder needs."""

    def joinpath(self, other: Any) -> SimplePath: ...
    def __truediv__(self, other: Any) -> SimplePath: ...
    def read_text(self, encoding: str | None = None) -> str: ...
    def read_bytes(self) -> bytes: ...
    def exists(self) -> bool: ...

    @property
    def parent(self) -> SimplePath: ...


class Fields(Message):
    """The fields, with the file's body as Description."""

    def __init__(self, text: str) -> None:
        super().__init__()
        parsed = Parser().parsestr(text, headersonly=True)
        for name, value in parsed.items():
            self[name] = dedent(" " * 8 + value) if "\n" in value else value
        self.set_payload(body := parsed.get_payload())
        if body:
            self["Description"] = str(body)

    @property
    def json(self) -> dict[str, Any]:
        """The fields in the JSON form of PEP 566."""
        result: dict[str, Any] = {}
        for name in map(str.lower, self):
            value = self.get_all(name) if name in _REPEATED else self[name]
            result[name.replace("-", "_")] = str(value).split() if name == "keywords" else value
        return result
