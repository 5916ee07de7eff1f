"""The files under an archive, and those through which a member is read."""

import io
from bisect import bisect_right

from ._base import BLOCKSIZE, CompressionError, ReadError, StreamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAGICS = {"gz": (b"\x1f\x8b\x08",), "bz2": tuple(b"BZh%d1AY&SY" % n for n in range(1, 10)),
           "xz": (b"\xfd7zXZ", b"\x5d\0\0\x80"), "zst": (b"\x28\xb5\x2f\xfd",)}


def compressed(kind: str, name: Any, mode: str, file: Any, level: int | None) -> tuple[Any, tuple[type, ...]]:
    """Return a file of that kind of compression, on file or else the path, and the errors that its bad data gives."""
    if kind == "gz":
        import gzip
        import zlib

        return gzip.GzipFile(name, mode + "b", 9 if level is None else level, file), (gzip.BadGzipFile, zlib.error)
    if kind == "bz2":
        import bz2

        return bz2.BZ2File(file or name, mode, compresslevel=9 if level is None else level), (OSError,)  # type: ignore
    if kind == "xz":
        import lzma

        return lzma.LZMAFile(file or name, mode, preset=level), (lzma.LZMAError,)
    if kind == "zst":
        raise CompressionError("compression.zstd module is not available")
    raise CompressionError(f"unknown compression type {kind!r}")


class _Records:
    """Reads and writes a file only in records of one size, as a tape needs."""

    def __init__(self, file: Any, size: int) -> None:
        self._file, self._size = file, size
        self._held = bytearray()

    def peek(self, size: int) -> bytes:
        while len(self._held) < size and (record := self._file.read(self._size)):
            self._held += record
        return bytes(self._held[:size])

    def read(self, size: int) -> bytes:
        data = self.peek(size)
        del self._held[:size]
        return data

    def seekable(self) -> bool:
        return False

    def write(self, data: bytes) -> None:
        self._held += data
        while len(self._held) > self._size:
            self._file.write(self.read(self._size))

    def finish(self) -> None:
        self._file.write(bytes(self._held))


class Stream:
    """An archive's data in a file that cannot seek, such as a pipe."""

    closed = True  # until it is whole

    def __init__(self, name: Any, mode: str, kind: str, file: Any, record_size: int, level: int | None) -> None:
        self._owned = open(name, mode + "b") if file is None else None
        self._writing = mode == "w"
        self._records = self._data = _Records(self._owned or file, record_size)
        self._invalid: tuple[Any, ...] = ()
        self._position = 0
        try:
            if kind == "*":
                start = self._records.peek(BLOCKSIZE)
                kind = next((kind for kind, magics in _MAGICS.items() if start.startswith(magics)), "tar")
            if kind != "tar":
                self._data, self._invalid = compressed(kind, name, mode, self._records, level)
        except BaseException:
            if self._owned:
                self._owned.close()
            raise
        self.closed = False

    def read(self, size: int) -> bytes:
        try:
            data = self._data.read(size)
        except EOFError:
            raise ReadError("unexpected end of data") from None
        except self._invalid as error:
            raise ReadError("invalid compressed data") from error
        self._position += len(data)
        return data

    def write(self, data: bytes) -> None:
        self._data.write(data)
        self._position += len(data)

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return False

    def seek(self, position: int) -> int:
        if position < self._position:
            raise StreamError("seeking backwards is not allowed")
        while position > self._position and self.read(min(position - self._position, 1 << 16)):
            pass
        return self._position

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        try:
            if self._data is not self._records:
                self._data.close()  # type: ignore[attr-defined]
            if self._writing:
                self._records.finish()
        finally:
            if self._owned:
                self._owned.close()


class _Extents(io.RawIOBase):
    """A member's data. What lies between the extents of a sparse one reads as zeros."""

    mode = "rb"

    def __init__(self, file: Any, info: Any) -> None:
        self.name = info.name
        self._file, self._size, self._position = file, info.size, 0
        self._extents = []  # the end and start of each, and where its data is in the file
        stored = info.offset_data
        for start, size in [(0, info.size)] if info.sparse is None else info.sparse:
            if size > 0:
                self._extents.append((start + size, start, stored))
                stored += size
        self._extents.append((max(info.size, 0) + 1, info.size, stored))

    def fileno(self) -> int:
        raise AttributeError("a member of a tar archive has no 'fileno'")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._file.seekable()

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = min(max(offset + (0, self._position, self._size)[whence], 0), self._size)
        return self._position

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        here = self._position
        if (size := min(size, self._size - here)) <= 0:
            return b""
        end, start, stored = self._extents[bisect_right(self._extents, here, key=lambda extent: extent[0])]
        if here < start:
            data = bytes(min(size, start - here))
        else:
            self._file.seek(stored + here - start)
            if len(data := self._file.read(size := min(size, end - here))) < size:
                raise ReadError("unexpected end of data")
        self._position += len(data)
        return data

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(1 << 20), b""))

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class ExFileObject(io.BufferedReader):
    __module__ = "tarfile"

    def __init__(self, tarfile: Any, tarinfo: Any) -> None:
        super().__init__(_Extents(tarfile.fileobj, tarinfo))


def copy_data(source: Any, target: Any, size: int, error: type[Exception], piece: int | None) -> None:
    while size > 0:
        if not (data := source.read(min(size, piece or 1 << 18))):
            raise error("unexpected end of data")
        target.write(data)
        size -= len(data)
