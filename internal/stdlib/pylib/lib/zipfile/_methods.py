"""The ways in which a member's data is compressed or encrypted."""

import zlib
from struct import pack

from _compressed import Decompressor, Inflater

from ._info import METHOD_NAMES, ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZIP_ZSTANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def check(method: int) -> None:
    if method == ZIP_ZSTANDARD:
        raise RuntimeError("Compression requires the (missing) compression.zstd module")
    if method not in (ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA):
        name = f": {METHOD_NAMES[method]}" if method in METHOD_NAMES else ""
        error = NotImplementedError("That compression method is not supported")
        error.add_note(f"The method is number {method}{name}.")
        raise error


def compressor(method: int, level: int | None) -> Any:
    """Return None for data that is only stored."""
    if method == ZIP_DEFLATED:
        return zlib.compressobj(-1 if level is None else level, zlib.DEFLATED, -15)
    if method == ZIP_BZIP2:
        import bz2

        return bz2.BZ2Compressor(9 if level is None else level)
    return _LZMACompressor() if method == ZIP_LZMA else None


def decompressor(method: int) -> Any:
    """Return None for data that is only stored."""
    check(method)
    if method == ZIP_DEFLATED:
        return Inflater()
    if method == ZIP_BZIP2:
        import bz2

        return bz2.BZ2Decompressor()
    return _LZMADecompressor() if method == ZIP_LZMA else None


class _LZMACompressor:
    """Raw LZMA comes after a version, the size of its properties, and those."""

    def __init__(self) -> None:
        lzma: Any = __import__("lzma")
        spec = {"id": lzma.FILTER_LZMA1}
        properties = lzma._encode_filter_properties(spec)
        self._header = pack("<2BH", 9, 4, len(properties)) + properties
        self._stream = lzma.LZMACompressor(lzma.FORMAT_RAW, filters=[spec])

    def compress(self, data: bytes) -> bytes:
        header, self._header = self._header, b""
        return header + self._stream.compress(data)

    def flush(self) -> bytes:
        return self.compress(b"") + self._stream.flush()


class _LZMADecompressor(Decompressor):
    _stream: Any = None
    _input: Any
    eof: bool

    def _decode(self, limit: int) -> bytes:
        if self._stream is None:
            start = 4 + int.from_bytes(self._input[2:4], "little")
            if len(self._input) < start:
                return b""
            lzma: Any = __import__("lzma")
            spec = lzma._decode_filter_properties(lzma.FILTER_LZMA1, bytes(self._input[4:start]))
            self._stream, self._input = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[spec]), self._input[start:]
        data, self._input = self._stream.decompress(self._input, limit), b""
        self.eof = self._stream.eof
        return data


class Cipher:
    """PKWARE's traditional stream cipher: three keys, stirred by each byte of plain text."""

    def __init__(self, password: bytes) -> None:
        self._steps = [zlib.crc32(bytes((n,)), 0xFFFFFFFF) ^ 0xFFFFFFFF for n in range(256)]
        self._keys = 0x12345678, 0x23456789, 0x34567890
        self.decrypt(password, mask=0)

    def decrypt(self, data: bytes, mask: int = 0xFF) -> bytes:
        (a, b, c), steps, plain = self._keys, self._steps, bytearray()
        for byte in data:
            low = c & 0xFFFF | 2
            byte ^= low * (low ^ 1) >> 8 & mask
            plain.append(byte)
            a = a >> 8 ^ steps[(a ^ byte) & 0xFF]
            b = (b + (a & 0xFF)) * 134775813 + 1 & 0xFFFFFFFF
            c = c >> 8 ^ steps[(c ^ b >> 24) & 0xFF]
        self._keys = a, b, c
        return bytes(plain)
