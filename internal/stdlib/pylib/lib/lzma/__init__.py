"""Compression with LZMA, in the formats .xz and .lzma or raw."""

import io
from operator import index

import _compressed

from . import _containers, _filters
from ._containers import CHECK_CRC32, CHECK_CRC64, CHECK_NONE, CHECK_SHA256
from ._filters import (
    FILTER_ARM,
    FILTER_ARMTHUMB,
    FILTER_DELTA,
    FILTER_IA64,
    FILTER_LZMA1,
    FILTER_LZMA2,
    FILTER_POWERPC,
    FILTER_SPARC,
    FILTER_X86,
    PRESET_DEFAULT,
    PRESET_EXTREME,
    LZMAError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "CHECK_CRC32", "CHECK_CRC64", "CHECK_ID_MAX", "CHECK_NONE", "CHECK_SHA256", "CHECK_UNKNOWN", "FILTER_ARM",
    "FILTER_ARMTHUMB", "FILTER_DELTA", "FILTER_IA64", "FILTER_LZMA1", "FILTER_LZMA2", "FILTER_POWERPC", "FILTER_SPARC",
    "FILTER_X86", "FORMAT_ALONE", "FORMAT_AUTO", "FORMAT_RAW", "FORMAT_XZ", "MF_BT2", "MF_BT3", "MF_BT4", "MF_HC3",
    "MF_HC4", "MODE_FAST", "MODE_NORMAL", "PRESET_DEFAULT", "PRESET_EXTREME", "LZMACompressor", "LZMADecompressor",
    "LZMAError", "LZMAFile", "compress", "decompress", "is_check_supported", "open",
]

FORMAT_AUTO, FORMAT_XZ, FORMAT_ALONE, FORMAT_RAW = range(4)
CHECK_ID_MAX, CHECK_UNKNOWN = 15, 16
MF_HC3, MF_HC4, MF_BT2, MF_BT3, MF_BT4 = 3, 4, 18, 19, 20
MODE_FAST, MODE_NORMAL = 1, 2

_encode_filter_properties, _decode_filter_properties = _filters.encode_properties, _filters.decode_properties


def is_check_supported(check_id: int, /) -> bool:
    return index(check_id) in _containers.CHECKS


def _checked_format(format: int, filters: Any, lowest: int) -> int:
    if not lowest <= (format := index(format)) <= FORMAT_RAW:
        raise ValueError(f"Invalid container format: {format}")
    if format == FORMAT_RAW and filters is None:
        raise ValueError("Must specify filters for FORMAT_RAW")
    return format


class LZMACompressor:
    """Compresses one stream, given in pieces."""

    __reduce__ = _compressed.unpicklable
    _encoder: Any

    def __init__(
        self, format: int = FORMAT_XZ, check: int = -1, preset: int | None = None, filters: Any = None
    ) -> None:
        if index(check) not in (-1, CHECK_NONE) and index(format) != FORMAT_XZ:
            raise LZMAError("Integrity checks are only supported by FORMAT_XZ")
        if preset is not None and filters is not None:
            raise ValueError("Cannot specify both preset and filter chain")
        format = _checked_format(format, filters, FORMAT_XZ)
        if filters is None:
            preset = PRESET_DEFAULT if preset is None else preset
            filters = [{"id": FILTER_LZMA2 if format == FORMAT_XZ else FILTER_LZMA1, "preset": preset}]
        if format == FORMAT_XZ:
            self._encoder = _containers.XZEncoder(_filters.chain(filters), CHECK_CRC64 if check == -1 else check)
        elif format == FORMAT_RAW:
            self._encoder = _filters.Encoder(_filters.chain(filters))
        elif [_filters.complete(spec)["id"] for spec in filters] == [FILTER_LZMA1]:
            [spec] = chain = _filters.chain(filters)
            rounded = spec | {"dict_size": 1 << (spec["dict_size"] - 1).bit_length()}  # so that it is recognised
            self._encoder = _filters.Encoder(chain, _filters.encode_properties(rounded) + _containers.UNKNOWN_SIZE)
        else:
            raise ValueError("Invalid filter chain for FORMAT_ALONE - must be a single LZMA1 filter")

    def compress(self, data: Any, /) -> bytes:
        data = _compressed.as_bytes(data)
        if self._encoder is None:
            raise ValueError("Compressor has been flushed")
        return self._encoder.encode(data, False)

    def flush(self) -> bytes:
        if (encoder := self._encoder) is None:
            raise ValueError("Repeated call to flush()")
        self._encoder = None
        return encoder.encode(b"", True)


class LZMADecompressor(_compressed.Decompressor):
    """Decompresses one stream, given in pieces."""

    _ended = "Already at end of stream"
    _input: Any

    def __init__(self, format: int = FORMAT_AUTO, memlimit: int | None = None, filters: Any = None) -> None:
        if memlimit is not None and format == FORMAT_RAW:
            raise ValueError("Cannot specify memory limit with FORMAT_RAW")
        format = _checked_format(format, filters, FORMAT_AUTO)
        source = self._source = _filters.Source(None if memlimit is None else index(memlimit))
        if format == FORMAT_RAW:
            self._decoding: Any = _filters.decode(source, _filters.chain(filters))
        elif filters is not None:
            raise ValueError("Cannot specify filters except with FORMAT_RAW")
        else:
            decode = (_containers.decode_either, _containers.decode_xz, _containers.decode_alone)[format]
            self._decoding = decode(source)
        if format >= FORMAT_ALONE:
            source.check = CHECK_NONE
        self._spare = b""  # what a filter had held back can make more output than was wanted

    @property
    def check(self) -> int:
        return CHECK_UNKNOWN if self._source.check is None else self._source.check

    def _decode(self, limit: int) -> bytes:
        source, decoding, pieces = self._source, self._decoding, [self._spare]
        if decoding is None:
            raise LZMAError("Internal error")
        source.data, source.wanted, ended = self._input, limit - len(self._spare), False
        self._decoding = None  # for good, if it fails
        for piece in decoding:
            if piece is None:
                break
            pieces.append(piece)
            source.wanted -= len(piece)
        else:
            ended = True
        data = b"".join(pieces)
        self._decoding, self._input, self._spare = decoding, source.data, data[limit:]
        self.eof = ended and not self._spare
        return data[:limit]


class LZMAFile(_compressed.File):
    """An .xz or .lzma file on a path or on another binary file, which it then leaves open."""

    def __init__(
        self, filename: Any = None, mode: str = "r", *, format: int | None = None, check: int = -1,
        preset: int | None = None, filters: Any = None,
    ) -> None:
        if mode not in ("r", "rb"):
            compressor = LZMACompressor(FORMAT_XZ if format is None else format, check, preset, filters)
            self._attach(filename, mode)
            self._compressor = compressor
            return
        for what, given in ("an integrity check", check != -1), ("a preset compression level", preset is not None):
            if given:
                raise ValueError(f"Cannot specify {what} when opening a file for reading")

        def start() -> LZMADecompressor:
            return LZMADecompressor(FORMAT_AUTO if format is None else format, None, filters)

        start()  # so that bad options are refused before a file is opened
        self._buffer = io.BufferedReader(_compressed.Reader(self._attach(filename, mode), start, LZMAError))


def open(
    filename: Any, mode: str = "rb", *, format: int | None = None, check: int = -1, preset: int | None = None,
    filters: Any = None, encoding: str | None = None, errors: str | None = None, newline: str | None = None,
) -> Any:
    """Open an .xz or .lzma file, on a path or another file, as bytes or as text."""
    return _compressed.open_file(
        lambda mode: LZMAFile(filename, mode, format=format, check=check, preset=preset, filters=filters),
        mode, encoding, errors, newline,
    )


def compress(
    data: Any, format: int = FORMAT_XZ, check: int = -1, preset: int | None = None, filters: Any = None
) -> bytes:
    stream = LZMACompressor(format, check, preset, filters)
    return stream.compress(data) + stream.flush()


def decompress(data: Any, format: int = FORMAT_AUTO, memlimit: int | None = None, filters: Any = None) -> bytes:
    return _compressed.decompress_all(data, lambda: LZMADecompressor(format, memlimit, filters), LZMAError, LZMAError)
