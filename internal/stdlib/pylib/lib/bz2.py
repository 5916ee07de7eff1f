"""Compression in the bzip2 format."""

import io

import _coders
import _compressed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BZ2Compressor", "BZ2Decompressor", "BZ2File", "compress", "decompress", "open"]


class BZ2Compressor:
    """Compresses one stream, given in pieces."""

    __reduce__ = _compressed.unpicklable

    def __init__(self, compresslevel: int = 9, /) -> None:
        self._stream = _coders.bzip2_encoder(compresslevel)

    def compress(self, data: Any, /) -> bytes:
        return self._stream.compress(_compressed.as_bytes(data))

    def flush(self) -> bytes:
        return self._stream.flush()


class BZ2Decompressor(_compressed.Decompressor):
    """Decompresses one stream, given in pieces."""

    _input: Any

    def __init__(self) -> None:
        self._stream = _coders.bzip2_decoder()

    def _decode(self, limit: int) -> bytes:
        try:
            data, used = self._stream.decode(self._input, limit)
        except ValueError as error:
            self.needs_input = False
            raise OSError(*error.args) from None
        self._input, self.eof = self._input[used:], self._stream.eof
        return data


class BZ2File(_compressed.File):
    """A bzip2 file on a path or on another binary file, which it then leaves open."""

    def __init__(self, filename: Any, mode: str = "r", *, compresslevel: int = 9) -> None:
        if not 1 <= compresslevel <= 9:
            raise ValueError("compresslevel must be between 1 and 9")
        file = self._attach(filename, mode or "r")
        if mode in ("", "r", "rb"):
            self._buffer = io.BufferedReader(_compressed.Reader(file, BZ2Decompressor, OSError))
        else:
            self._compressor = BZ2Compressor(compresslevel)


def open(
    filename: Any, mode: str = "rb", compresslevel: int = 9, encoding: str | None = None, errors: str | None = None,
    newline: str | None = None,
) -> Any:
    """Open a bzip2 file, on a path or another file, as bytes or as text."""
    return _compressed.open_file(
        lambda mode: BZ2File(filename, mode, compresslevel=compresslevel), mode, encoding, errors, newline
    )


def compress(data: Any, compresslevel: int = 9) -> bytes:
    stream = BZ2Compressor(compresslevel)
    return stream.compress(data) + stream.flush()


def decompress(data: Any) -> bytes:
    data = _compressed.as_bytes(data)
    return data and _compressed.decompress_all(data, BZ2Decompressor, OSError, ValueError)
