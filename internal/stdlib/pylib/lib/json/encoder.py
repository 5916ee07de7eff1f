"""The class behind json.dumps."""

from _json import encode, encode_basestring, encode_basestring_ascii  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = ["JSONEncoder", "encode_basestring", "encode_basestring_ascii"]


class JSONEncoder:
    """Turns Python values into JSON. Override default to add types."""

    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Callable[[Any], Any] | None = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if indent is not None:
            self.item_separator = ","
        if separators is not None:
            self.item_separator, self.key_separator = separators
        if default is not None:
            self.default = default  # type: ignore[method-assign, assignment]

    def default(self, o: Any) -> Any:
        """Return something that can be encoded in place of o."""
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        """Return the JSON for o."""
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        """Return an iterator over the pieces of the JSON for o."""
        if _one_shot:
            return iter((encode(self, o),))
        from ._pieces import Pieces

        return Pieces(self).of(o, 0)
