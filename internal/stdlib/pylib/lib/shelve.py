"""Mappings whose values are pickled into a database."""

import pickle
from collections.abc import MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["DbfilenameShelf", "Shelf", "open"]


class Shelf(MutableMapping[str, "Any"]):
    """Pickles values into a mapping of bytes. With writeback, what was read is stored again by sync and close."""

    def __init__(
        self, dict: Any, protocol: int | None = None, writeback: bool = False, keyencoding: str = "utf-8"
    ) -> None:
        self.dict, self.writeback, self.keyencoding = dict, writeback, keyencoding
        self._protocol = protocol
        self.cache: Any = {}

    def _store(self) -> Any:
        if self.dict is None:
            raise ValueError("invalid operation on closed shelf")
        return self.dict

    def _save(self, key: str, value: Any) -> None:
        self._store()[key.encode(self.keyencoding)] = pickle.dumps(value, self._protocol)

    def __iter__(self) -> Iterator[str]:
        return (key.decode(self.keyencoding) for key in self._store().keys())

    def __len__(self) -> int:
        return len(self._store())

    def __contains__(self, key: Any) -> bool:
        return key.encode(self.keyencoding) in self._store()

    def __getitem__(self, key: str) -> Any:
        if key in self.cache:
            return self.cache[key]
        value = pickle.loads(self._store()[key.encode(self.keyencoding)])
        if self.writeback:
            self.cache[key] = value
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        self._save(key, value)
        if self.writeback:
            self.cache[key] = value

    def __delitem__(self, key: str) -> None:
        del self._store()[key.encode(self.keyencoding)]
        self.cache.pop(key, None)

    def sync(self) -> None:
        for key, value in self.cache.items():
            self._save(key, value)
        self.cache = {}
        if hasattr(self.dict, "sync"):
            self.dict.sync()

    def close(self) -> None:
        try:
            self.sync()
        finally:
            store, self.dict, self.cache = self.dict, None, {}
            if hasattr(store, "close"):
                store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "cache"):  # else __init__ failed
            self.close()


class DbfilenameShelf(Shelf):
    """A shelf in the database that dbm.open gives."""

    def __init__(self, filename: Any, flag: Any = "c", protocol: int | None = None, writeback: bool = False) -> None:
        import dbm

        super().__init__(dbm.open(filename, flag), protocol, writeback)


def open(filename: Any, flag: str = "c", protocol: int | None = None, writeback: bool = False) -> Shelf:
    return DbfilenameShelf(filename, flag, protocol, writeback)
