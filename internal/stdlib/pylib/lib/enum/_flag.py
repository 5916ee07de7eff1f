"""Enumerations whose members combine with the bitwise operators."""

from . import Enum, ReprEnum, StrEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "enum"


class FlagBoundary(StrEnum):
    """What a flag does with bits that no member has: refuse them, drop them, become an int, or keep them."""

    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary.STRICT, FlagBoundary.CONFORM, FlagBoundary.EJECT, FlagBoundary.KEEP


def _operand(flag: Any, other: Any) -> Any:
    """Return the bits of the other operand of a flag, or None if it cannot be one."""
    if isinstance(other, type(flag)):
        if flag._value_ is None or other._value_ is None:
            raise TypeError(f"'{other if other._value_ is None else flag}' cannot be combined with other flags")
        return other._value_
    return other if flag._member_type_ is not object and isinstance(other, flag._member_type_) else None


def _name_of(cls: Any, value: int) -> str | None:
    """Spell a combination by its members, followed by the bits that none of them has."""
    parts = list(cls._iter_member_(value))
    if value & cls._flag_mask_ & ~cls._singles_mask_:
        groups = [item for item in cls._member_map_.values() if item._value_ and item._value_ & ~value == 0]
        parts += [item for item in dict.fromkeys(groups) if item not in parts]
    unnamed = value
    for item in parts:
        unnamed &= ~item._value_
    if unnamed and parts and cls._boundary_ is STRICT and unnamed & ~cls._flag_mask_:
        raise ValueError(f"{cls!r}: no members with value {unnamed!r}")
    if not parts:
        return None
    return "|".join([item._name_ for item in parts] + ([cls._numeric_repr_(unnamed)] if unnamed else []))


class Flag(Enum, boundary=STRICT):
    """A set of named bits."""

    _numeric_repr_ = repr
    _inverted_: Any = None
    _boundary_: FlagBoundary
    _flag_mask_: int  # the bits of all members
    _singles_mask_: int  # the bits that have a member to themselves
    _all_bits_: int

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: list[Any]) -> Any:
        if not count:
            return 1 if start is None else start
        highest = max(last_values)
        if not isinstance(highest, int):
            raise TypeError(f"invalid flag value {highest!r}")
        return 1 << highest.bit_length()

    @classmethod
    def _is_canonical(cls, value: Any) -> bool:
        return isinstance(value, int) and value > 0 and value & (value - 1) == 0

    @classmethod
    def _has_value(cls, value: object) -> bool:
        try:
            return isinstance(cls._missing_(value), cls)
        except ValueError:
            return super()._has_value(value)

    @classmethod
    def _complete(cls: Any, order: Any) -> None:
        super()._complete(order)
        cls._flag_mask_ = 0
        for item in cls._member_map_.values():
            if isinstance(item._value_, int):
                cls._flag_mask_ |= item._value_
        cls._singles_mask_ = sum([item._value_ for item in cls])
        cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1
        # The data type comes first in the MRO, and its operators would return plain ints.
        for name in ("__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"):
            if getattr(cls, name) is getattr(cls._member_type_, name, None):
                setattr(cls, name, getattr(Flag, name))

    @classmethod
    def _iter_member_(cls, value: int) -> Iterator[Any]:
        return (item for item in cls if item._value_ & value)

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        given, span = value, cls._all_bits_
        if not ~span <= value <= span or value & span & ~cls._flag_mask_:
            if cls._boundary_ is STRICT:
                from ._tools import bin

                width = max(value.bit_length(), cls._flag_mask_.bit_length())
                raise ValueError(
                    f"{cls!r} invalid value {value!r}\n"
                    f"    given {bin(value, width)}\n  allowed {bin(cls._flag_mask_, width)}"
                )
            if cls._boundary_ is EJECT:
                return value
            if cls._boundary_ is CONFORM:
                value &= cls._flag_mask_
            elif value < 0:
                value += max(span + 1, 1 << value.bit_length())
        if value < 0:
            value += span + 1
        if value not in cls._value2member_map_:
            data_type = cls._member_type_
            item = object.__new__(cls) if data_type is object else data_type.__new__(cls, value)
            item._value_, item._name_ = value, _name_of(cls, value)
            cls._value2member_map_[value] = item
        if given < 0:
            cls._value2member_map_[given] = cls._value2member_map_[value]
        return cls._value2member_map_[value]

    def __contains__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(
                f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}"
            )
        return other._value_ & ~self._value_ == 0

    def __iter__(self) -> Iterator[Any]:
        return self._iter_member_(self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        if self._name_ is not None:
            return super().__repr__()
        return f"<{type(self).__name__}: {(type(self)._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}" + (f"({self._value_!r})" if self._name_ is None else f".{self._name_}")

    def __or__(self, other: object) -> Any:
        bits = _operand(self, other)
        return NotImplemented if bits is None else type(self)(self._value_ | bits)

    def __and__(self, other: object) -> Any:
        bits = _operand(self, other)
        return NotImplemented if bits is None else type(self)(self._value_ & bits)

    def __xor__(self, other: object) -> Any:
        bits = _operand(self, other)
        return NotImplemented if bits is None else type(self)(self._value_ ^ bits)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        if self._inverted_ is None:
            if self._value_ is None:
                raise TypeError(f"'{self}' cannot be inverted")
            bits = ~self._value_
            self._inverted_ = type(self)(bits if self._boundary_ in (EJECT, KEEP) else self._singles_mask_ & bits)
        return self._inverted_


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):  # type: ignore[misc]
    """A set of named bits that is also an int."""
