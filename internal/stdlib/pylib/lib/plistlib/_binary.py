"""Binary property lists: objects that refer to each other by number, a table of their offsets, and a trailer.

The high half of an object's first byte is its kind, and the low half its size.
"""

import struct
from datetime import datetime, timedelta
from itertools import accumulate

from ._values import UID, InvalidFileException, Rules, check_range

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAGIC = b"bplist00"
_TRAILER = struct.Struct(">6xBBQQQ")  # the widths of an offset and a reference; the count, the root, the table's offset
_EPOCH = datetime(2001, 1, 1)
_INT, _REAL, _DATE, _DATA, _ASCII, _UTF16, _UID, _ARRAY, _DICT = 0x10, 0x20, 0x30, 0x40, 0x50, 0x60, 0x80, 0xA0, 0xD0
_CONSTANTS = {0x00: None, 0x08: False, 0x09: True, 0x0F: b""}
_LONG = 15  # in place of a size: an int follows that gives it


def recognises(data: bytes) -> bool:
    return data.startswith(_MAGIC)


class _Reader:
    def __init__(self, data: bytes, rules: Rules) -> None:
        self._data, self._rules = data, rules
        offset_width, self._width, count, self.root, table = _TRAILER.unpack(data[-_TRAILER.size :])
        self._offsets = self._numbers(table, count, offset_width)
        self._made: dict[int, Any] = {}

    def _bytes(self, start: int, size: int) -> bytes:
        if start + size > len(self._data):
            raise InvalidFileException
        return self._data[start : start + size]

    def _numbers(self, start: int, count: int, width: int) -> list[int]:
        data = self._bytes(start, count * width)
        return [int.from_bytes(data[i : i + width]) for i in range(0, len(data), width)]

    def object(self, number: int) -> Any:
        if number in self._made:
            return self._made[number]
        at = self._offsets[number] + 1
        kind, size = self._data[at - 1] & 0xF0, self._data[at - 1] & 15
        if kind >= _DATA and kind != _UID and size == _LONG:
            width = 1 << (self._data[at] & 3)
            size, at = int.from_bytes(self._bytes(at + 1, width)), at + 1 + width
        # A container is recorded before it is filled, since it may hold itself.
        if kind == _ARRAY:
            made = self._made[number] = list[object]()
            made += [self.object(item) for item in self._numbers(at, size, self._width)]
        elif kind == _DICT:
            mapping = self._made[number] = self._rules.dict_type()
            parts = self._numbers(at, 2 * size, self._width)
            for key, value in zip(parts, parts[size:]):
                mapping[self.object(key)] = self.object(value)
        else:
            self._made[number] = self._scalar(kind, size, at)
        return self._made[number]

    def _scalar(self, kind: int, size: int, at: int) -> Any:
        if kind == _INT:
            return int.from_bytes(self._bytes(at, 1 << size), signed=size >= 3)
        if kind == _REAL:
            return struct.unpack_from({2: ">f", 3: ">d"}[size], self._data, at)[0]
        if kind == _DATE and size == 3:
            return self._rules.loaded(_EPOCH + timedelta(seconds=self._scalar(_REAL, size, at)))
        if kind == _DATA:
            return self._bytes(at, size)
        if kind == _ASCII:
            return self._bytes(at, size).decode("ascii")
        if kind == _UTF16:
            return self._bytes(at, 2 * size).decode("utf-16-be")
        if kind == _UID:
            return UID(int.from_bytes(self._bytes(at, size + 1)))
        return _CONSTANTS[kind | size]


def read(data: bytes, rules: Rules) -> Any:
    try:
        reader = _Reader(data, rules)
        return reader.object(reader.root)
    except (LookupError, OverflowError, TypeError, ValueError, struct.error):
        raise InvalidFileException from None


def _width(number: int) -> int:
    return next(width for width in (1, 2, 4, 8) if number < 1 << 8 * width)


def _integer(number: int) -> bytes:
    check_range(number)
    width = 8 if number < 0 else 16 if number >= 1 << 63 else _width(number)
    return bytes([_INT | width.bit_length() - 1]) + number.to_bytes(width, signed=number < 0)


def _head(kind: int, size: int) -> bytes:
    return bytes([kind | size]) if size < _LONG else bytes([kind | _LONG]) + _integer(size)


def _scalar(value: Any, rules: Rules) -> bytes:
    match value:
        case None | True | False:
            return bytes([0 if value is None else 8 + value])
        case int():
            return _integer(value)
        case float():
            return struct.pack(">Bd", _REAL | 3, value)
        case datetime():
            return struct.pack(">Bd", _DATE | 3, (rules.stored(value) - _EPOCH).total_seconds())
        case bytes() | bytearray():
            return _head(_DATA, len(value)) + value
        case str() if value.isascii():
            return _head(_ASCII, len(value)) + value.encode()
        case str():
            units = value.encode("utf-16-be")
            return _head(_UTF16, len(units) // 2) + units
        case UID():
            width = _width(UID(value.data).data)  # checked again, as it can be assigned
            return _head(_UID, width - 1) + value.data.to_bytes(width)
    raise TypeError(value)


def write(root: Any, rules: Rules) -> bytes:
    objects: list[tuple[bytes, list[int]]] = []  # the bytes of each, and the references that follow them
    numbers: dict[bytes | int, int] = {}  # equal scalars are stored once, and a container by its identity

    def add(value: Any) -> int:
        key = id(value) if isinstance(value, (dict, list, tuple)) else _scalar(value, rules)
        if key not in numbers:
            numbers[key] = len(objects)
            if isinstance(value, dict):
                items = rules.items(value)
                head, parts = _head(_DICT, len(items)), [item[side] for side in (0, 1) for item in items]
            else:
                head, parts = (key, []) if isinstance(key, bytes) else (_head(_ARRAY, len(value)), value)
            references: list[int] = []
            objects.append((head, references))
            references += [add(part) for part in parts]
        return numbers[key]

    add(root)
    width = _width(len(objects))
    pieces = [head + b"".join([number.to_bytes(width) for number in references]) for head, references in objects]
    *offsets, table = accumulate(map(len, pieces), initial=len(_MAGIC))
    trailer = _TRAILER.pack(_width(table), width, len(objects), 0, table)
    return b"".join([_MAGIC, *pieces, *[offset.to_bytes(_width(table)) for offset in offsets], trailer])
