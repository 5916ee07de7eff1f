"""Policies: the settings and hooks that govern how messages are parsed and written."""

from . import _raw
from ._policybase import Compat32, Policy, check_name, compat32, split_source
from .contentmanager import raw_data_manager
from .headerregistry import HeaderRegistry
from .message import EmailMessage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["HTTP", "SMTP", "SMTPUTF8", "Compat32", "EmailPolicy", "Policy", "compat32", "default", "strict"]


class EmailPolicy(Policy):
    """Headers are objects that know their grammar, decoded on the way in and encoded on the way out."""

    message_factory = EmailMessage
    utf8 = False
    refold_source = "long"
    header_factory = HeaderRegistry()
    content_manager = raw_data_manager

    def __init__(self, **kw: Any) -> None:
        super().__init__(**{"header_factory": HeaderRegistry(), **kw})

    def header_max_count(self, name: str) -> int | None:
        return self.header_factory[name].max_count

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, Any]:
        return split_source(sourcelines)

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        check_name(name)
        if hasattr(value, "name") and value.name.lower() == name.lower():
            return name, value
        if isinstance(value, str) and len(value.splitlines()) > 1:
            raise ValueError("Header values may not contain linefeed or carriage return characters")
        return name, self.header_factory(name, value)

    def header_fetch_parse(self, name: str, value: Any) -> Any:
        return value if hasattr(value, "name") else self.header_factory(name, "".join(_raw.lines_of(value)))

    def fold(self, name: str, value: Any) -> str:
        return self._fold(name, value, keep_raw=False)

    def fold_binary(self, name: str, value: Any) -> bytes:
        text = self._fold(name, value, keep_raw=self.cte_type != "7bit")
        return text.encode("utf-8" if self.utf8 else "ascii", "surrogateescape")

    def _fold(self, name: str, value: Any, keep_raw: bool) -> str:
        if hasattr(value, "name"):
            return value.fold(policy=self)
        lines = _raw.lines_of(value)
        longest = max(len(name) + len(": ") + len(lines[0]), *map(len, lines))
        too_long = self.refold_source == "long" and longest > (self.max_line_length or longest)
        unsendable = not (self.utf8 or value.isascii()) or not keep_raw and _raw.has_raw(value)
        if too_long or unsendable or self.refold_source == "all":
            return self.header_factory(name, "".join(lines)).fold(policy=self)
        return f"{name}: {self.linesep.join(lines)}{self.linesep}"


default = EmailPolicy()
del default.header_factory  # it shares the class's
strict = default.clone(raise_on_defect=True)
SMTP = default.clone(linesep="\r\n")
HTTP = default.clone(linesep="\r\n", max_line_length=None)
SMTPUTF8 = SMTP.clone(utf8=True)
