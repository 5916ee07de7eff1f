"""The parts of os that are built on abstract base classes."""

import _os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, MutableMapping
from os import fsdecode, fsencode

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PathLike(ABC):
    """An object that stands for a path."""

    __module__ = "os"
    __slots__ = ()

    @abstractmethod
    def __fspath__(self) -> str | bytes:
        raise NotImplementedError

    @classmethod
    def __subclasshook__(cls, subclass: type) -> Any:
        return (cls is PathLike and getattr(subclass, "__fspath__", None) is not None) or NotImplemented

    __class_getitem__ = class_getitem


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"str expected, not {type(value).__name__}")
    return value


class _Environ(MutableMapping):
    """The script's own copy of the variables that the host passed."""

    __module__ = "os"
    __class_getitem__ = class_getitem

    def __init__(self) -> None:
        self._variables: dict[str, str] = _os.environ()

    def __getitem__(self, key: str) -> str:
        return self._variables[_text(key)]

    def __setitem__(self, key: str, value: str) -> None:
        if "=" in _text(key):
            raise ValueError("illegal environment variable name")
        if "\0" in key + _text(value):
            raise ValueError("embedded null byte")
        self._variables[key] = value

    def __delitem__(self, key: str) -> None:
        del self._variables[_text(key)]

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._variables))

    def __len__(self) -> int:
        return len(self._variables)

    def __repr__(self) -> str:
        return f"environ({self._variables!r})"

    def copy(self) -> dict[str, str]:
        return dict(self._variables)

    def __or__(self, other: Mapping[str, str]) -> dict[str, str]:
        return {**self, **other} if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Mapping[str, str]) -> dict[str, str]:
        return {**other, **self} if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Mapping[str, str]) -> Any:
        self.update(other)
        return self


class _BytesEnviron(MutableMapping):
    """The same variables, as bytes."""

    def __getitem__(self, key: bytes) -> bytes:
        if _decoded(key) not in environ:
            raise KeyError(key)
        return fsencode(environ[_decoded(key)])

    def __setitem__(self, key: bytes, value: bytes) -> None:
        environ[_decoded(key)] = _decoded(value)

    def __delitem__(self, key: bytes) -> None:
        del environ[_decoded(key)]

    def __iter__(self) -> Iterator[bytes]:
        return map(fsencode, environ)

    def __len__(self) -> int:
        return len(environ)

    def __repr__(self) -> str:
        return f"environ({self.copy()!r})"

    def copy(self) -> dict[bytes, bytes]:
        return dict(self)


def _decoded(value: object) -> str:
    if not isinstance(value, bytes):
        raise TypeError(f"bytes expected, not {type(value).__name__}")
    return fsdecode(value)


environ, environb = _Environ(), _BytesEnviron()
