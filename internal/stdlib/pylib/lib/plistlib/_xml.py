"""Property lists as XML."""

import pyexpat
import re
from binascii import a2b_base64, b2a_base64
from datetime import datetime

from ._values import InvalidFileException, Rules, check_range

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_PROLOGUE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">"""


def recognises(data: bytes) -> bool:
    start = data[:32].decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    return start.startswith(("<?xml", "<plist"))


class _Builder:
    def __init__(self, rules: Rules) -> None:
        self.root: Any = None
        self._rules = rules
        self._open: list[Any] = []
        self._key: str | None = None
        self._text: list[str] = []
        self.parser = parser = pyexpat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text.append, self._entity

    def _entity(self, *declaration: object) -> None:
        raise InvalidFileException("XML entity declarations are not supported in plist files")

    def _fault(self, message: str) -> ValueError:
        return ValueError(f"{message} at line {self.parser.CurrentLineNumber}")

    def _add(self, value: Any) -> None:
        if self._key is not None:
            self._open[-1][self._key], self._key = value, None
        elif not self._open:
            self.root = value
        elif isinstance(self._open[-1], list):
            self._open[-1].append(value)
        else:
            raise self._fault("unexpected element")

    def _start(self, tag: str, attributes: object) -> None:
        self._text.clear()
        if tag in ("dict", "array"):
            self._add(container := [] if tag == "array" else self._rules.dict_type())
            self._open.append(container)

    def _end(self, tag: str) -> None:
        text = "".join(self._text)
        self._text.clear()
        match tag:
            case "dict" | "array":
                if self._key is not None:
                    raise self._fault(f"missing value for key '{self._key}'")
                self._open.pop()
            case "key":
                if self._key is not None or not self._open or isinstance(self._open[-1], list):
                    raise self._fault("unexpected key")
                self._key = text
            case "true" | "false":
                self._add(tag == "true")
            case "integer":
                self._add(int(text, 16 if text[:2] in ("0x", "0X") else 10))
            case "real":
                self._add(float(text))
            case "string":
                self._add(text)
            case "data":
                self._add(a2b_base64(text.encode()))
            case "date":
                if not (found := re.match(r"(\d{4})-(\d\d)-(\d\d)(?:T(\d\d)(?::(\d\d)(?::(\d\d))?)?)?Z", text)):
                    raise ValueError(f"invalid date {text!r}")
                fields: list[Any] = [int(digits) for digits in found.groups("0")]
                self._add(self._rules.loaded(datetime(*fields)))


def read(data: bytes, rules: Rules) -> Any:
    builder = _Builder(rules)
    builder.parser.Parse(data, True)
    return builder.root


def _escaped(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", text):
        raise ValueError("strings can't contain control characters; use bytes instead")
    return re.sub(r"\r\n?", "\n", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _lines(value: Any, rules: Rules, depth: int) -> Iterator[str]:
    margin = "\t" * depth
    match value:
        case str():
            yield f"{margin}<string>{_escaped(value)}</string>"
        case bool():
            yield f"{margin}<{str(value).lower()}/>"
        case int():
            check_range(value)
            yield f"{margin}<integer>{int(value)}</integer>"
        case float():
            yield f"{margin}<real>{value!r}</real>"
        case datetime():
            yield f"{margin}<date>{rules.stored(value).isoformat()[:19]}Z</date>"
        case bytes() | bytearray():
            step = max(16, 76 - 8 * depth) // 4 * 3
            rows = [b2a_base64(value[i : i + step], newline=False).decode() for i in range(0, len(value), step)]
            yield from [margin + line for line in ("<data>", *rows, "</data>")]
        case dict() | list() | tuple() if not value:
            yield margin + ("<dict/>" if isinstance(value, dict) else "<array/>")
        case dict():
            yield margin + "<dict>"
            for key, item in rules.items(value):
                yield f"{margin}\t<key>{_escaped(key)}</key>"
                yield from _lines(item, rules, depth + 1)
            yield margin + "</dict>"
        case list() | tuple():
            yield margin + "<array>"
            for item in value:
                yield from _lines(item, rules, depth + 1)
            yield margin + "</array>"
        case _:
            raise TypeError(f"unsupported type: {type(value)}")


def write(value: Any, rules: Rules) -> bytes:
    return "\n".join([_PROLOGUE, *_lines(value, rules, 0), "</plist>\n"]).encode()
