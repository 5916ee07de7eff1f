"""What the classes of datetime share. All of them count in microseconds."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNCHANGED: Any = object()
new = object.__new__


def integer(value: Any) -> int:
    if not hasattr(type(value), "__index__"):
        raise TypeError(f"'{type(value).__name__}' object cannot be interpreted as an integer")
    return int(value.__index__())


def within(name: str, value: Any, low: int, high: int) -> int:
    if type(value) is not int:
        value = integer(value)
    if not low <= value <= high:
        raise ValueError(f"{name} must be in {low}..{high}, not {value}")
    return value


def packed(value: Any, size: int) -> bytes | None:
    """Return value if it is the fields that a pickle passes as a first argument. Python 2's load as Latin-1 text."""
    if isinstance(value, (bytes, str)) and len(value) == size:
        return value if isinstance(value, bytes) else value.encode("latin-1")
    return None


def class_name(value: object) -> str:
    cls = type(value)
    return f"datetime.{cls.__name__}" if cls.__module__ == "datetime" else cls.__name__


def offset_text(offset: int) -> str:
    """Write an offset from UTC as +HH:MM, with seconds and a fraction only if it has them."""
    size = abs(offset)
    text = f"{'-' if offset < 0 else '+'}{size // HOUR:02}:{size // MINUTE % 60:02}"
    if size % MINUTE:
        text += f":{size // SECOND % 60:02}"
    return f"{text}.{size % SECOND:06}" if size % SECOND else text


class _Parsers:
    """The functions of _parse, which is loaded when one is first used."""

    def __getattr__(self, name: str) -> Any:
        from . import _parse

        setattr(self, name, function := getattr(_parse, name))
        return function


parsers: Any = _Parsers()


class Ordered:
    """Derives the comparisons from _gap: self minus other, None if they have no order, or NotImplemented."""

    __slots__ = ()

    def _gap(self, other: Any, equality: bool) -> Any:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        gap = self._gap(other, True)
        return gap if gap is NotImplemented else gap == 0

    def __lt__(self, other: object) -> bool:
        gap = self._gap(other, False)
        return gap if gap is NotImplemented else gap < 0

    def __le__(self, other: object) -> bool:
        gap = self._gap(other, False)
        return gap if gap is NotImplemented else gap <= 0

    def __gt__(self, other: object) -> bool:
        gap = self._gap(other, False)
        return gap if gap is NotImplemented else gap > 0

    def __ge__(self, other: object) -> bool:
        gap = self._gap(other, False)
        return gap if gap is NotImplemented else gap >= 0
