"""The classes of io that need a metaclass, or are too rarely used to be worth writing in Go."""

import _io
from abc import ABCMeta, abstractmethod

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_native: Any = _io


class IOBase(_native._IOBase, metaclass=ABCMeta):
    """The base of every stream."""

    __module__ = "io"


class RawIOBase(_native._RawIOBase, IOBase):
    """The base of unbuffered binary streams."""

    __module__ = "io"


class BufferedIOBase(_native._BufferedIOBase, IOBase):
    """The base of buffered binary streams."""

    __module__ = "io"


class TextIOBase(_native._TextIOBase, IOBase):
    """The base of text streams."""

    __module__ = "io"


for _abstract in IOBase, RawIOBase, BufferedIOBase, TextIOBase:
    _abstract._abc_virtual[_abstract.__bases__[0]] = None  # register would see a cycle


class Reader(metaclass=ABCMeta):
    """Anything with a read method."""

    __module__ = "io"
    __slots__ = ()
    __class_getitem__ = class_getitem

    @abstractmethod
    def read(self, size: Any = ..., /) -> Any: ...

    @classmethod
    def __subclasshook__(cls, subclass: type) -> Any:
        return (cls is Reader and _defines(subclass, "read")) or NotImplemented


class Writer(metaclass=ABCMeta):
    """Anything with a write method."""

    __module__ = "io"
    __slots__ = ()
    __class_getitem__ = class_getitem

    @abstractmethod
    def write(self, data: Any, /) -> int: ...

    @classmethod
    def __subclasshook__(cls, subclass: type) -> Any:
        return (cls is Writer and _defines(subclass, "write")) or NotImplemented


def _defines(cls: type, method: str) -> bool:
    return next((vars(base)[method] for base in cls.__mro__ if method in vars(base)), None) is not None


class BufferedRWPair(_native._BufferedIOBase):
    """One buffered stream made of a raw stream to read and another to write."""

    __module__ = "_io"

    def __init__(self, reader: Any, writer: Any, buffer_size: int = _native.DEFAULT_BUFFER_SIZE, /) -> None:
        self._in, self._out = _io.BufferedReader(reader, buffer_size), _io.BufferedWriter(writer, buffer_size)

    def read(self, size: int | None = -1, /) -> bytes:
        return self._in.read(size)

    def read1(self, size: int = -1, /) -> bytes:
        return self._in.read1(size)

    def peek(self, size: int = 0, /) -> bytes:
        return self._in.peek(size)

    def write(self, data: Any, /) -> int:
        return self._out.write(data)

    def flush(self) -> None:
        self._out.flush()

    def readable(self) -> bool:
        return self._in.readable()

    def writable(self) -> bool:
        return self._out.writable()

    def isatty(self) -> bool:
        return self._out.isatty() or self._in.isatty()

    def close(self) -> None:
        try:
            self._out.close()
        finally:
            self._in.close()

    @property
    def closed(self) -> bool:
        return self._out.closed


class IncrementalNewlineDecoder:
    """Notes the line ends that a decoder gives, never splits a \\r\\n, and may turn them all into \\n."""

    __module__ = "_io"

    def __init__(self, decoder: Any, translate: bool, errors: str = "strict") -> None:
        self._decoder, self._translate = decoder, translate
        self._held = ""  # a last \r
        self._seen: set[str] = set()

    def decode(self, input: Any, final: bool = False) -> str:
        text = input if self._decoder is None else self._decoder.decode(input, final)
        if not isinstance(text, str):
            raise TypeError(f"decoder should return a string result, not '{type(text).__name__}'")
        text = self._held + text
        self._held = "\r" if text.endswith("\r") and not final else ""
        text = text.removesuffix(self._held)
        unpaired = text.replace("\r\n", "")
        self._seen.update([end for end in "\r\n" if end in unpaired], ["\r\n"] * (len(unpaired) < len(text)))
        return text.replace("\r\n", "\n").replace("\r", "\n") if self._translate else text

    def getstate(self) -> tuple[bytes, int]:
        pending, flags = (b"", 0) if self._decoder is None else self._decoder.getstate()
        return pending, flags * 2 + len(self._held)

    def setstate(self, state: tuple[bytes, int], /) -> None:
        pending, flags = state
        self._held = "\r" * (flags % 2)
        if self._decoder is not None:
            self._decoder.setstate((pending, flags // 2))

    def reset(self) -> None:
        self._held = ""
        self._seen.clear()
        if self._decoder is not None:
            self._decoder.reset()

    @property
    def newlines(self) -> str | tuple[str, ...] | None:
        seen = tuple([end for end in ("\r", "\n", "\r\n") if end in self._seen])
        return seen if len(seen) > 1 else seen[0] if seen else None


def open_code(path: str) -> Any:
    """Open a file of source for reading, as bytes."""
    if not isinstance(path, str):
        raise TypeError(f"open_code() argument 'path' must be str, not {type(path).__name__}")
    return open(path, "rb")
