"""Reading and writing gzip files."""

import builtins
import errno
import io
import os
import time
import zlib
from struct import pack, unpack

import _compressed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BadGzipFile", "GzipFile", "compress", "decompress", "open"]

FTEXT, FHCRC, FEXTRA, FNAME, FCOMMENT = 1, 2, 4, 8, 16
READ, WRITE = "rb", "wb"
READ_BUFFER_SIZE = 128 << 10
_MAGIC = b"\x1f\x8b"


class BadGzipFile(OSError):
    pass


def _header(level: int, mtime: float | None, name: bytes = b"") -> bytes:
    when = int(time.time() if mtime is None else mtime)
    fixed = pack("<2s2BL2B", _MAGIC, zlib.DEFLATED, FNAME if name else 0, when, {9: 2, 1: 4}.get(level, 0), 255)
    return fixed + name + b"\0" if name else fixed


class _Compressor:
    """Raw DEFLATE, ended by the checksum and the size."""

    def __init__(self, level: int) -> None:
        self.stream = zlib.compressobj(level, zlib.DEFLATED, -15)
        self._crc = self._size = 0

    def compress(self, data: bytes) -> bytes:
        self._crc, self._size = zlib.crc32(data, self._crc), self._size + len(data)
        return self.stream.compress(data)

    def flush(self) -> bytes:
        return self.stream.flush() + pack("<2L", self._crc, self._size & 0xFFFFFFFF)


class _Reader(_compressed.Reader):
    """Reads the members of a file, between which there may be zeros."""

    mtime: int | None = None

    def __init__(self, file: Any) -> None:
        super().__init__(file, lambda: None)

    def _restart(self) -> None:
        super()._restart()
        self._ahead = b""  # read from the file, and not yet used
        self._after_member = False
        self._crc = self._size = 0

    def _take(self, size: int) -> bytes:
        if not self._ahead:
            return self._file.read(size)
        data, self._ahead = self._ahead[:size], self._ahead[size:]
        return data

    def _exactly(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self._take(size - len(data))):
                raise EOFError(_compressed.CUT_SHORT)
            data += more
        return data

    def _begin_member(self) -> bool:
        while self._after_member and not self._ahead.strip(b"\0"):
            if not (ahead := self._file.read(_compressed.BUFFER_SIZE)):
                return False
            self._ahead = ahead
        self._ahead = self._ahead.lstrip(b"\0")
        if not (magic := self._take(1)):
            return False
        if (magic := magic + self._take(1)) != _MAGIC:
            raise BadGzipFile(f"Not a gzipped file ({magic!r})")
        method, flags, self.mtime = unpack("<2BL2x", self._exactly(8))
        if method != zlib.DEFLATED:
            raise BadGzipFile("Unknown compression method")
        if flags & FEXTRA:
            self._exactly(int.from_bytes(self._exactly(2), "little"))
        for text in FNAME, FCOMMENT:
            while flags & text and self._take(1).strip(b"\0"):
                pass
        if flags & FHCRC:
            self._exactly(2)
        self._stream = _compressed.Inflater()
        self._crc = self._size = 0
        return True

    def _end_member(self) -> None:
        self._ahead = self._stream.unused_data + self._ahead
        crc, size = unpack("<2L", self._exactly(8))
        if crc != self._crc:
            raise BadGzipFile(f"CRC check failed {crc:#x} != {self._crc:#x}")
        if size != self._size & 0xFFFFFFFF:
            raise BadGzipFile("Incorrect length of data produced")
        self._stream, self._after_member = None, True

    def _more(self, size: int) -> bytes:
        data = b""
        while not data and (self._stream is not None or self._begin_member()):
            if self._stream.eof:
                self._end_member()
            else:
                data = _compressed.pull(self._stream, self._take, size)
        self._crc, self._size = zlib.crc32(data, self._crc), self._size + len(data)
        return data


class GzipFile(_compressed.File):
    """A gzip file on a path or on another binary file, which it then leaves open."""

    name: Any = ""
    mode: Any = None

    def __init__(
        self, filename: Any = None, mode: Any = None, compresslevel: int = 9, fileobj: Any = None,
        mtime: float | None = None,
    ) -> None:
        given = mode
        mode = mode or getattr(fileobj, "mode", "rb")
        if not mode.startswith(("r", "w", "a", "x")) or "t" in mode or "U" in mode:
            raise ValueError(f"Invalid mode: {mode!r}")
        self.mode = READ if mode[0] == "r" else WRITE
        if given is None and self.mode == WRITE:
            import warnings

            warnings.warn(
                "GzipFile was opened for writing, but this will change in future Python releases.  "
                "Specify the mode argument for opening it for writing.", FutureWarning, 2,
            )
        compressor = _Compressor(compresslevel) if self.mode == WRITE else None
        if fileobj is None:
            fileobj, self._owned = builtins.open(filename, mode.replace("b", "") + "b"), True
        name = getattr(fileobj, "name", "") if filename is None else os.fspath(filename)
        self.name = name if isinstance(name, (str, bytes)) else ""
        self._fp = fileobj
        if compressor is None:
            self._members = _Reader(fileobj)
            self._buffer = io.BufferedReader(self._members)
            return
        try:
            fileobj.write(_header(compresslevel, mtime, self._stored_name()))
        except BaseException:
            self.close()
            raise
        self._compressor = compressor

    def _stored_name(self) -> bytes:
        name = os.path.basename(self.name)
        try:
            return (name if isinstance(name, bytes) else name.encode("latin-1")).removesuffix(b".gz")
        except UnicodeEncodeError:
            return b""

    fileobj = property(lambda self: self._fp)
    myfileobj = property(lambda self: self._fp if self._owned else None)

    @property
    def mtime(self) -> int | None:
        """The time in the header that was read last."""
        return self._members.mtime

    def __repr__(self) -> str:
        return f"<gzip {repr(self._fp)[1:-1]} {id(self):#x}>"

    def _reader(self) -> Any:
        if self.mode != READ:
            self._file()
            raise OSError(errno.EBADF, "read() on write-only GzipFile object")
        return super()._reader()

    def fileno(self) -> int:
        return self._fp.fileno()

    def readable(self) -> bool:
        return self.mode == READ

    def writable(self) -> bool:
        return self.mode == WRITE

    def seekable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._file()
        if self.mode != WRITE:
            raise OSError(errno.EBADF, "write() on read-only GzipFile object")
        return super().write(data)

    def flush(self, zlib_mode: int = zlib.Z_SYNC_FLUSH) -> None:
        file = self._file()
        if self.mode == WRITE:
            file.write(self._compressor.stream.flush(zlib_mode))
            file.flush()

    def rewind(self) -> None:
        if self.mode != READ:
            raise OSError("Can't rewind in write mode")
        self.seek(0)

    def seek(self, offset: int, whence: int = 0) -> int:
        """A file that is being written can only move forward, by writing zeros."""
        if self.mode == READ:
            return self._reader().seek(offset, whence)
        if whence not in (0, 1):
            raise ValueError("Seek from end not supported")
        if (target := offset + whence * self.tell()) < self._written:
            raise OSError("Negative seek in write mode")
        while self._written < target:
            self.write(bytes(min(target - self._written, _compressed.BUFFER_SIZE)))
        return target


def open(
    filename: Any, mode: str = "rb", compresslevel: int = 9, encoding: str | None = None, errors: str | None = None,
    newline: str | None = None,
) -> Any:
    """Open a gzip file, on a path or another file, as bytes or as text."""

    def make(mode: str) -> GzipFile:
        if isinstance(filename, (str, bytes, os.PathLike)):
            return GzipFile(filename, mode, compresslevel)
        if hasattr(filename, "read") or hasattr(filename, "write"):
            return GzipFile(None, mode, compresslevel, filename)
        raise TypeError("filename must be a str or bytes object, or a file")

    return _compressed.open_file(make, mode, encoding, errors, newline)


def compress(data: Any, compresslevel: int = 9, *, mtime: float | None = 0) -> bytes:
    stream = _Compressor(compresslevel)
    return b"".join((_header(compresslevel, mtime), stream.compress(_compressed.as_bytes(data)), stream.flush()))


def decompress(data: Any) -> bytes:
    return _Reader(io.BytesIO(data)).readall()
