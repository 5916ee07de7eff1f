"""What the two formats share."""

from datetime import UTC, datetime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class InvalidFileException(ValueError):
    """Data that is no property list."""

    __module__ = "plistlib"

    def __init__(self, message: str = "Invalid file") -> None:
        super().__init__(message)


class UID:
    """A reference within a keyed archive."""

    __module__ = "plistlib"

    def __init__(self, data: int) -> None:
        if not isinstance(data, int):
            raise TypeError("data must be an int")
        if not 0 <= data < 1 << 64:
            raise ValueError("UIDs must be positive" if data < 0 else "UIDs cannot be >= 2**64")
        self.data = data

    def __index__(self) -> int:
        return self.data

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.data})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.data,)

    def __eq__(self, other: object) -> bool:
        return self.data == other.data if isinstance(other, UID) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.data)


class Rules:
    """The options of one call."""

    def __init__(self, aware: bool, *, dict_type: Any = dict, skipkeys: bool = False, sort_keys: bool = False) -> None:
        self.aware, self.dict_type, self.skipkeys, self.sort_keys = aware, dict_type, skipkeys, sort_keys

    def items(self, mapping: dict[Any, Any]) -> list[tuple[str, Any]]:
        items = sorted(mapping.items()) if self.sort_keys else mapping.items()
        kept = [item for item in items if isinstance(item[0], str)]
        if len(kept) < len(mapping) and not self.skipkeys:
            raise TypeError("keys must be strings")
        return kept

    def stored(self, moment: datetime) -> datetime:
        return moment.astimezone(UTC).replace(tzinfo=None) if self.aware else moment

    def loaded(self, moment: datetime) -> datetime:
        return moment.replace(tzinfo=UTC) if self.aware else moment


def check_range(number: int) -> None:
    if not -1 << 63 <= number < 1 << 64:
        raise OverflowError(number)
