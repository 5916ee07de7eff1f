"""The files through which one member is read or written."""

import io
from _thread import RLock
import sys
import zipfile  # for ZIP64_LIMIT, which programs assign
from struct import pack
from zlib import crc32

from _compressed import BUFFER_SIZE, as_bytes

from . import _methods
from ._info import HAS_DESCRIPTOR, BadZipFile, ZipInfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CIPHER_HEADER = 12


class SharedFile:
    """The archive's file, which stays open while the archive or any member is."""

    def __init__(self, file: Any, owned: bool) -> None:
        self.file = file
        self.lock = RLock()  # over the position of the file, and users
        self.users = 1
        self.writing = False
        self._owned = owned

    def read_at(self, offset: int, size: int) -> bytes:
        with self.lock:
            if self.writing:
                raise ValueError(
                    "Can't read from the ZIP file while there is an open writing handle on it. "
                    "Close the writing handle before trying to read."
                )
            self.file.seek(offset)
            return self.file.read(size)

    def release(self) -> None:
        with self.lock:
            self.users -= 1
            if not self.users and self._owned:
                self.file.close()


class ZipExtFile(io.BufferedIOBase):
    """A member that is open for reading. It gives no more than the size that the directory states."""

    __module__ = "zipfile"
    MIN_READ_SIZE = 4096
    mode = "rb"
    newlines = None
    _source: SharedFile | None = None

    def __init__(self, source: SharedFile, info: ZipInfo, start: int, password: bytes | None) -> None:
        self.name = info.filename
        self._info, self._start, self._password = info, start, password
        self._rewind(source)
        self._source = source
        with source.lock:
            source.users += 1

    def _rewind(self, source: SharedFile) -> None:
        info = self._info
        self._next, self._end = self._start, self._start + info.compress_size  # in the archive
        self._left = info.file_size  # still to decompress
        self._crc: int | None = 0  # None once a part was skipped
        self._done = False
        self._chunk, self._at = b"", 0  # decompressed, and how much of it has been read
        self._stream = _methods.decompressor(info.compress_type)
        self._cipher = None
        if self._password:
            self._cipher = _methods.Cipher(self._password)
            header = self._cipher.decrypt(source.read_at(self._next, _CIPHER_HEADER))
            self._next += _CIPHER_HEADER
            expected = info._raw_time >> 8 if info.flag_bits & HAS_DESCRIPTOR else info.CRC >> 24
            if header[11:] != bytes((expected,)):
                raise RuntimeError(f"Bad password for file {info.orig_filename!r}")

    def _open_source(self, action: str) -> SharedFile:
        if self._source is None:
            raise ValueError(f"{action} closed file.")
        return self._source

    def _raw(self, size: int) -> bytes:
        if (size := min(size, self._end - self._next)) <= 0:
            return b""
        if not (data := self._open_source("read from").read_at(self._next, size)):
            raise EOFError
        self._next += len(data)
        return self._cipher.decrypt(data) if self._cipher else data

    def _advance(self, wanted: int) -> bool:
        """Replace a chunk that is used up, and report whether there is more to read."""
        while self._at == len(self._chunk) and not self._done:
            size = min(max(wanted, self.MIN_READ_SIZE), self._left)
            if (stream := self._stream) is None:
                data = self._raw(size)
                self._done = self._next >= self._end
            else:
                data = stream.decompress(self._raw(max(size, self.MIN_READ_SIZE)) if stream.needs_input else b"", size)
                self._done = stream.eof or stream.needs_input and self._next >= self._end
            self._left -= len(data)
            self._done |= not self._left
            if self._crc is not None:
                self._crc = crc32(data, self._crc)
                if self._done and self._crc != self._info.CRC:
                    raise BadZipFile(f"Bad CRC-32 for file {self.name!r}")
            self._chunk, self._at = data, 0
        return self._at < len(self._chunk)

    def read1(self, n: int | None = -1) -> bytes:
        self._open_source("read from")
        n = sys.maxsize if n is None or n < 0 else n
        if not n or not self._advance(n):
            return b""
        data = self._chunk[self._at : self._at + n]
        self._at += len(data)
        return data

    def read(self, n: int | None = -1) -> bytes:
        n = sys.maxsize if n is None or n < 0 else n
        pieces = []
        while piece := self.read1(n):
            pieces.append(piece)
            n -= len(piece)
        return b"".join(pieces)

    def readline(self, limit: int | None = -1) -> bytes:
        self._open_source("read from")
        limit = sys.maxsize if limit is None or limit < 0 else limit
        pieces = []
        while limit and self._advance(self.MIN_READ_SIZE):
            end = self._chunk.find(b"\n", self._at) + 1
            pieces.append(piece := self._chunk[self._at : min(end or len(self._chunk), self._at + limit)])
            self._at += len(piece)
            limit = 0 if end else limit - len(piece)
        return b"".join(pieces)

    def peek(self, n: int = 1) -> bytes:
        self._open_source("read from")
        self._advance(n)
        return self._chunk[self._at : self._at + 512]

    def readable(self) -> bool:
        return bool(self._open_source("I/O operation on"))

    def seekable(self) -> bool:
        return self._open_source("I/O operation on").file.seekable()

    def tell(self) -> int:
        self._open_source("tell on")
        return self._info.file_size - self._left - len(self._chunk) + self._at

    def seek(self, offset: int, whence: int = 0) -> int:
        source, here, size = self._open_source("seek on"), self.tell(), self._info.file_size
        if whence not in (0, 1, 2):
            raise ValueError("whence must be os.SEEK_SET (0), os.SEEK_CUR (1), or os.SEEK_END (2)")
        target = min(max(offset + (0, here, size)[whence], 0), size)
        if 0 <= self._at + target - here <= len(self._chunk):
            self._at += target - here
            return target
        if self._stream is None and self._cipher is None:
            self._rewind(source)
            self._next, self._left, self._crc = self._start + target, size - target, None if target else 0
        elif target < here:
            self._rewind(source)
        while self.read1(min(target - self.tell(), BUFFER_SIZE)):
            pass
        return self.tell()

    def close(self) -> None:
        source, self._source = self._source, None
        try:
            if source is not None:
                source.release()
        finally:
            super().close()

    def __repr__(self) -> str:
        cls, method = type(self), self._info.compress_type
        state = "[closed]" if self.closed else f"name={self.name!r}"
        if method and not self.closed:
            state += f" compress_type={_methods.METHOD_NAMES[method]}"
        return f"<{cls.__module__}.{cls.__qualname__} {state}>"


class MemberWriter(io.BufferedIOBase):
    """A member that is open for writing. Closing it records its size and adds it to the archive."""

    mode = "wb"

    def __init__(self, archive: Any, info: ZipInfo, zip64: bool, compressor: Any) -> None:
        self.name = info.filename
        self._archive, self._info, self._zip64, self._stream = archive, info, zip64, compressor
        self._file = archive.fp
        self._size = self._stored = self._crc = 0

    def writable(self) -> bool:
        return True

    def _store(self, data: bytes) -> None:
        self._stored += len(data)
        self._file.write(data)

    def write(self, data: Any) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        data = as_bytes(data)
        self._size += len(data)
        self._crc = crc32(data, self._crc)
        self._store(self._stream.compress(data) if self._stream else data)
        return len(data)

    def close(self) -> None:
        if self.closed:
            return
        info, file = self._info, self._file
        try:
            super().close()
            if self._stream:
                self._store(self._stream.flush())
            info.CRC, info.compress_size, info.file_size = numbers = self._crc, self._stored, self._size
            for what, size in ("File", self._size), ("Compressed", self._stored):
                if size > zipfile.ZIP64_LIMIT and not self._zip64:
                    raise RuntimeError(f"{what} size too large, try using force_zip64")
            if info.flag_bits & HAS_DESCRIPTOR:
                file.write(b"PK\7\10" + pack("<L2Q" if self._zip64 else "<3L", *numbers))
            else:
                end = file.tell()
                file.seek(info.header_offset)
                file.write(info.FileHeader(self._zip64))
                file.seek(end)
            self._archive._add(info)
        finally:
            self._archive._shared.writing = False


class CountingFile:
    """Gives a file that can only be written to a position."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self._position = 0

    def write(self, data: bytes) -> int:
        self._file.write(data)
        self._position += len(data)
        return len(data)

    def tell(self) -> int:
        return self._position

    def flush(self) -> None:
        self._file.flush()
