"""What gzip, bz2, lzma and the archive modules share: one kind of decompressor, and a file on top of it."""

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

BUFFER_SIZE = 1 << 16
CUT_SHORT = "Compressed file ended before the end-of-stream marker was reached"


def unpicklable(self: object) -> NoReturn:
    raise TypeError(f"cannot pickle {type(self).__name__!r} object")


def as_bytes(data: Any) -> bytes:
    if isinstance(data, str):
        raise TypeError("a bytes-like object is required, not 'str'")
    return data if type(data) is bytes else memoryview(data).tobytes()


class Decompressor:
    """Decompresses one stream, given in pieces. A subclass supplies _decode."""

    __reduce__ = unpicklable
    _ended = "End of stream already reached"
    _input: Any = b""
    eof = False
    needs_input = True
    unused_data = b""

    def _decode(self, limit: int) -> bytes:
        """Return as much output as _input gives, up to limit bytes. Drop what is used of _input; set eof."""
        raise NotImplementedError

    def decompress(self, data: Any, max_length: int = -1) -> bytes:
        """Return what can be decompressed so far, or max_length bytes of it, keeping the rest for the next call."""
        data = as_bytes(data)
        if self.eof:
            raise EOFError(self._ended)
        if data:
            self._input = memoryview(bytes(self._input) + data if self._input else data)
        output = self._decode(sys.maxsize if max_length < 0 else max_length)
        self.needs_input = not self.eof and len(output) != max_length
        if self.eof:
            self.unused_data, self._input = bytes(self._input), b""
        return output


class Inflater(Decompressor):
    """A Decompressor for raw DEFLATE."""

    def __init__(self) -> None:
        import zlib

        self._stream = zlib.decompressobj(-15)

    def _decode(self, limit: int) -> bytes:
        pieces, stream = [], self._stream
        while limit > 0 and not stream.eof:
            if not (given := stream.unconsumed_tail):  # in pieces, as zlib copies what it leaves over
                given, self._input = self._input[:BUFFER_SIZE], self._input[BUFFER_SIZE:]
            pieces.append(piece := stream.decompress(given, limit))
            limit -= len(piece)
            if not self._input and not stream.unconsumed_tail:
                break
        if stream.eof:
            self.eof, self._input = True, stream.unused_data + bytes(self._input)
        return b"".join(pieces)


class Reader(io.RawIOBase):
    """The data of the compressed streams that follow one another in a file. What is no stream ends them."""

    def __init__(self, file: Any, start: Callable[[], Any], invalid: Any = ()) -> None:
        self._file = file
        self._start = start
        self._invalid = invalid
        self._restart()

    def _restart(self) -> None:
        self._stream = self._start()
        self._position = 0

    def _more(self, size: int) -> bytes:
        """Return up to size bytes, and none only at the end."""
        data = b""
        while not data and self._stream is not None:
            if self._stream.eof:
                following = self._stream.unused_data or self._file.read(BUFFER_SIZE)
                self._stream = self._start() if following else None
                try:
                    data = self._stream.decompress(following, size) if following else b""
                except self._invalid:
                    self._stream = None
            else:
                data = pull(self._stream, self._file.read, size)
        return data

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._file.seekable()

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        data = self._more(size) if size else b""
        self._position += len(data)
        return data

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(sys.maxsize), b""))

    def readinto(self, buffer: Any) -> int:
        view = memoryview(buffer).cast("B")
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        """Decompress up to the place, from the start if it is behind."""
        if whence not in (0, 1, 2):
            raise ValueError(f"Invalid value for whence: {whence}")
        while whence == 2 and self.read(BUFFER_SIZE):
            pass
        if whence:
            offset += self._position
        if offset < self._position:
            self._file.seek(0)
            self._restart()
        while offset > self._position and self.read(min(BUFFER_SIZE, offset - self._position)):
            pass
        return self._position


def pull(stream: Any, read: Callable[[int], bytes], size: int) -> bytes:
    """Take one step of a Decompressor, reading for it if it needs that."""
    piece = b""
    if stream.needs_input and not (piece := read(BUFFER_SIZE)):
        raise EOFError(CUT_SHORT)
    return stream.decompress(piece, size)


def decompress_all(data: Any, start: Callable[[], Any], invalid: type[Exception], cut_short: type[Exception]) -> bytes:
    """Return the data of streams that follow one another. What is no stream ends them."""
    pieces: list[bytes] = []
    while data or not pieces:
        stream = start()
        try:
            pieces.append(stream.decompress(data))
        except invalid:
            if pieces:
                break
            raise
        if not stream.eof:
            raise cut_short("Compressed data ended before the end-of-stream marker was reached")
        data = stream.unused_data
    return b"".join(pieces)


class File(io.BufferedIOBase):
    """A compressed file, open for reading through _buffer or for writing through _compressor."""

    _fp: Any = None
    _buffer: Any = None
    _compressor: Any = None
    _owned = False
    _written = 0

    def _attach(self, file: Any, mode: str) -> Any:
        if mode not in ("r", "rb", "w", "wb", "a", "ab", "x", "xb"):
            raise ValueError(f"Invalid mode: {mode!r}")
        if isinstance(file, (str, bytes, os.PathLike)):
            file, self._owned = open(file, mode[0] + "b"), True
        elif not hasattr(file, "read") and not hasattr(file, "write"):
            raise TypeError("filename must be a str, bytes, file or PathLike object")
        self._fp = file
        return file

    def _file(self) -> Any:
        if self._fp is None:
            raise ValueError("I/O operation on closed file")
        return self._fp

    def _reader(self) -> Any:
        if self._fp is None or self._buffer is None:
            self._file()
            raise io.UnsupportedOperation("File not open for reading")
        return self._buffer

    def _finish(self) -> None:
        self._fp.write(self._compressor.flush())

    def close(self) -> None:
        if (file := self._fp) is None:
            return
        try:
            if self._compressor is not None:
                self._finish()
        finally:
            self._fp = self._compressor = None
            self._buffer = None if self._buffer is None else ()
            if self._owned:
                file.close()

    @property
    def closed(self) -> bool:
        return self._fp is None

    @property
    def name(self) -> Any:
        return self._file().name

    @property
    def mode(self) -> str:
        return "wb" if self._buffer is None else "rb"

    def fileno(self) -> int:
        return self._file().fileno()

    def readable(self) -> bool:
        self._file()
        return self._buffer is not None

    def writable(self) -> bool:
        self._file()
        return self._buffer is None

    def seekable(self) -> bool:
        return self.readable() and self._buffer.seekable()

    def peek(self, size: int = 0) -> bytes:
        return self._reader().peek(size)

    def read(self, size: int | None = -1) -> bytes:
        return self._reader().read(size)

    def read1(self, size: int = -1) -> bytes:
        return self._reader().read1(io.DEFAULT_BUFFER_SIZE if size < 0 else size)

    def readinto(self, b: Any) -> int:
        return self._reader().readinto(b)

    def readline(self, size: int | None = -1) -> bytes:
        return self._reader().readline(size)

    def readlines(self, size: int = -1) -> list[bytes]:
        return self._reader().readlines(size)

    def write(self, data: Any) -> int:
        if not self.writable():
            raise io.UnsupportedOperation("File not open for writing")
        data = as_bytes(data)
        if output := self._compressor.compress(data):
            self._fp.write(output)
        self._written += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        if not self.readable():
            raise io.UnsupportedOperation("Seeking is only supported on files open for reading")
        if not self.seekable():
            raise io.UnsupportedOperation("The underlying file object does not support seeking")
        return self._buffer.seek(offset, whence)

    def tell(self) -> int:
        self._file()
        return self._written if self._buffer is None else self._buffer.tell()


def open_file(
    make: Callable[[str], Any], mode: str, encoding: str | None, errors: str | None, newline: str | None
) -> Any:
    """Do the work of a module's open: make takes the mode for the binary file."""
    if "t" in mode:
        if "b" in mode:
            raise ValueError(f"Invalid mode: {mode!r}")
        return io.TextIOWrapper(make(mode.replace("t", "")), encoding, errors, newline)
    for name, value in ("encoding", encoding), ("errors", errors), ("newline", newline):
        if value is not None:
            raise ValueError(f"Argument {name!r} not supported in binary mode")
    return make(mode)
