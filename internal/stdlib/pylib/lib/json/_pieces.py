"""JSONEncoder.iterencode, which makes each piece of a document when it is asked for."""

from _json import encode  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SCALARS = (str, int, float, type(None))


def _note(error: BaseException, container: object, part: str) -> None:
    kind = type(container)
    prefix = "" if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}."
    error.add_note(f"when serializing {prefix}{kind.__qualname__} {part}")


class Pieces:
    """Cuts a document where CPython does, since a subclass of JSONEncoder may rewrite each piece."""

    def __init__(self, encoder: Any) -> None:
        self.encoder = encoder
        indent = encoder.indent
        self.indent = indent if indent is None or isinstance(indent, str) else " " * indent
        self.open: set[int] = set()

    def line_break(self, level: int) -> str:
        return "" if self.indent is None else "\n" + self.indent * level

    def of(self, value: Any, level: int) -> Iterator[str]:
        if isinstance(value, _SCALARS):
            yield encode(self.encoder, value)
            return
        if self.encoder.check_circular and id(value) in self.open:
            raise ValueError("Circular reference detected")
        self.open.add(id(value))
        if isinstance(value, (list, tuple)):
            yield from self.of_array(value, level) if value else ("[]",)
        elif isinstance(value, dict):
            yield from self.of_object(value, level) if value else ("{}",)
        else:
            yield from self.within(value, "object", self.encoder.default(value), level)
        self.open.discard(id(value))

    def within(self, container: object, part: str, value: object, level: int) -> Iterator[str]:
        try:
            yield from self.of(value, level)
        except (GeneratorExit, RecursionError):
            raise
        except BaseException as error:
            _note(error, container, part)
            raise

    def closing(self, bracket: str, level: int) -> tuple[str, ...]:
        return (bracket,) if self.indent is None else (self.line_break(level), bracket)

    def of_array(self, items: Any, level: int) -> Iterator[str]:
        line_break = self.line_break(level + 1)
        for index, item in enumerate(items):
            lead = (self.encoder.item_separator if index else "[") + line_break
            pieces = self.within(items, f"item {index}", item, level + 1)
            yield lead + "".join(pieces) if isinstance(item, _SCALARS) else lead
            yield from pieces
        yield from self.closing("]", level)

    def of_object(self, mapping: Any, level: int) -> Iterator[str]:
        encoder, line_break, first = self.encoder, self.line_break(level + 1), True
        yield "{"
        for key, value in sorted(mapping.items()) if encoder.sort_keys else mapping.items():
            if not isinstance(key, _SCALARS):
                if encoder.skipkeys:
                    continue
                raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
            name = key if isinstance(key, str) else encode(encoder, key)
            if not first or line_break:
                yield line_break if first else encoder.item_separator + line_break
            first = False
            yield encode(encoder, name)
            yield encoder.key_separator
            yield from self.within(mapping, f"item {name!r}", value, level + 1)
        yield from ("}",) if first else self.closing("}", level)
