"""Walks over a message's parts."""

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["body_line_iterator", "typed_subpart_iterator", "walk"]


def walk(self: Any) -> Iterator[Any]:
    """Yield the message and all within it, depth first."""
    yield self
    for part in self.get_payload() if self.is_multipart() else ():
        yield from part.walk()


def body_line_iterator(msg: Any, decode: bool = False) -> Iterator[str]:
    for part in msg.walk():
        if isinstance(payload := part.get_payload(decode=decode), str):
            yield from io.StringIO(payload)


def typed_subpart_iterator(msg: Any, maintype: str = "text", subtype: str | None = None) -> Iterator[Any]:
    for part in msg.walk():
        if part.get_content_maintype() == maintype and subtype in (None, part.get_content_subtype()):
            yield part


def _structure(msg: Any, fp: Any = None, level: int = 0, include_default: bool = False) -> None:
    """Print the content types as an indented tree."""
    default = f" [{msg.get_default_type()}]" if include_default else ""
    print("    " * level + msg.get_content_type() + default, file=sys.stdout if fp is None else fp)
    for part in msg.get_payload() if msg.is_multipart() else ():
        _structure(part, fp, level + 1, include_default)
