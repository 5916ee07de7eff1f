"""The portable database.

NAME.dat holds the values, each from the start of a block. NAME.dir has a line `'key', (offset, size)` for each, and
a later line for a key overrides an earlier one. A value never overwrites the one that the files still name, and is
written before its line, so a run that is stopped at any point leaves every key with a whole value.
"""

import builtins
import os
from ast import literal_eval
from collections.abc import MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["error", "open"]

error = OSError
_BLOCK = 512


def _encoded(item: Any) -> Any:
    return item.encode() if isinstance(item, str) else bytes(item) if isinstance(item, bytearray) else item


def _line(key: bytes, place: tuple[int, int]) -> bytes:
    return f"{key.decode('latin-1')!r}, {place!r}\n".encode("latin-1")


def _blocks(size: int) -> int:
    return -(-size // _BLOCK)


class _Database(MutableMapping["Any", bytes]):
    def __init__(self, name: str, flag: str, mode: int) -> None:
        self._name, self._mode, self._writable = name, mode, flag != "r"
        self._places: dict[bytes, tuple[int, int]] | None = {}
        self._free: dict[int, list[int]] = {}  # the offsets of unused runs of blocks, by their length
        self._untidy = False
        for suffix in (".dat", ".dir") if flag in "cn" else ():
            self._open(suffix, "wb" if flag == "n" else "ab").close()
        with self._open(".dir", "rb") as lines:
            for line in lines:
                key, place = literal_eval(line.decode("latin-1").rstrip())
                self._places[key.encode("latin-1")] = place
        end = 0
        for offset, size in sorted(self._places.values()):
            self._release(end, offset - end)
            end = max(end, offset + _blocks(size) * _BLOCK)
        self._end = end

    def _open(self, suffix: str, how: str) -> Any:
        return builtins.open(self._name + suffix, how, opener=lambda path, flags: os.open(path, flags, self._mode))

    def _index(self, to_change: bool = False) -> dict[bytes, tuple[int, int]]:
        if to_change and not self._writable:
            raise error("The database is opened for reading only")
        if self._places is None:
            raise error("DBM object has already been closed")
        return self._places

    def _release(self, offset: int, size: int) -> None:
        if size > 0:
            self._free.setdefault(_blocks(size), []).append(offset)

    def _allocate(self, size: int) -> int:
        if size and (fits := [length for length, offsets in self._free.items() if offsets and length >= _blocks(size)]):
            offset = self._free[min(fits)].pop()
            self._release(offset + _blocks(size) * _BLOCK, (min(fits) - _blocks(size)) * _BLOCK)
            return offset
        offset, self._end = self._end, self._end + _blocks(size) * _BLOCK
        return offset

    def __getitem__(self, key: Any) -> bytes:
        offset, size = self._index()[_encoded(key)]
        with self._open(".dat", "rb") as values:
            values.seek(offset)
            return values.read(size)

    def __setitem__(self, key: Any, value: Any) -> None:
        places, key, value = self._index(to_change=True), _encoded(key), _encoded(value)
        for what, item in ("keys", key), ("values", value):
            if not isinstance(item, bytes):
                raise TypeError(f"{what} must be bytes or strings")
        place = self._allocate(len(value)), len(value)
        with self._open(".dat", "r+b") as values:
            values.seek(place[0])
            values.write(value)
        with self._open(".dir", "ab") as lines:
            lines.write(_line(key, place))
        if key in places:
            self._release(*places[key])
            self._untidy = True
        places[key] = place

    def __delitem__(self, key: Any) -> None:
        place = self._index(to_change=True).pop(_encoded(key))
        self._untidy = True
        self.sync()
        self._release(*place)

    def __contains__(self, key: object) -> bool:
        return _encoded(key) in self._index()

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._index())

    def __len__(self) -> int:
        return len(self._index())

    def keys(self) -> Any:
        return list(self)

    def items(self) -> Any:
        return [(key, self[key]) for key in self]

    def sync(self) -> None:
        """Drop the lines that no longer hold."""
        if self._untidy and self._places is not None:
            with self._open(".bak", "wb") as lines:
                lines.writelines([_line(*item) for item in self._places.items()])
            os.replace(self._name + ".bak", self._name + ".dir")
            self._untidy = False

    def close(self) -> None:
        try:
            self.sync()
        finally:
            self._places = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()


def open(file: Any, flag: str = "c", mode: int = 0o666) -> _Database:
    """Open the database in the files NAME.dat and NAME.dir. The flags are those of dbm.open."""
    if flag not in ("r", "w", "c", "n"):
        raise ValueError("Flag must be one of 'r', 'w', 'c', or 'n'")
    return _Database(os.path.abspath(os.fsdecode(file)), flag, mode)
