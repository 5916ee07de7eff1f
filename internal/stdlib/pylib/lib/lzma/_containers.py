"""The formats around a chain's data: .xz, and the older .lzma.

An .xz stream is a header, blocks that each end with a check of their data, an index of the blocks, and a footer.
"""

from binascii import crc32

import _coders

from . import _filters
from ._filters import CORRUPT, FILTER_LZMA1, UNSUPPORTED, LZMAError, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._filters import Decoding

CHECK_NONE, CHECK_CRC32, CHECK_CRC64, CHECK_SHA256 = CHECKS = 0, 1, 4, 10
_MAGIC, _END_MAGIC = b"\xfd7zXZ\0", b"YZ"
_HAS_STORED_SIZE, _HAS_SIZE = 0x40, 0x80
_UNKNOWN_FORMAT = "Input format not supported by decoder"
UNKNOWN_SIZE = b"\xff" * 8


class _Check:
    """The check of a block. One of an unknown kind has only a size."""

    def __init__(self, kind: int) -> None:
        self.size = kind and 4 << (kind - 1) // 3
        self._kind = kind
        self._sum = 0
        self._sha256 = __import__("hashlib").sha256() if kind == CHECK_SHA256 else None

    def add(self, data: bytes) -> None:
        if self._sha256:
            self._sha256.update(data)
        elif self._kind == CHECK_CRC64:
            self._sum = _coders.crc64(data, self._sum)
        elif self._kind == CHECK_CRC32:
            self._sum = crc32(data, self._sum)

    def digest(self) -> bytes:
        return self._sha256.digest() if self._sha256 else (self._sum % (1 << 64)).to_bytes(self.size, "little")


def _crc(data: bytes) -> bytes:
    return crc32(data).to_bytes(4, "little")


def _sealed(data: bytes) -> bytes:
    data += bytes(-len(data) % 4)
    return data + _crc(data)


def _number(n: int) -> bytes:
    return bytes((n,)) if n < 0x80 else bytes((n & 0x7F | 0x80,)) + _number(n >> 7)


def _read_number(data: Iterator[int]) -> int:
    n = 0
    for shift, byte in zip(range(0, 63, 7), data):
        n |= (byte & 0x7F) << shift
        if byte < 0x80:
            return n
    raise LZMAError(CORRUPT)


def _ending(blocks: list[tuple[int, int]], flags: bytes) -> bytes:
    """Return the index and the footer, given each block's size as it is stored and as data."""
    index = _sealed(b"\0" + _number(len(blocks)) + b"".join(_number(n) for sizes in blocks for n in sizes))
    footer = (len(index) // 4 - 1).to_bytes(4, "little") + flags
    return index + _crc(footer) + footer + _END_MAGIC


class XZEncoder:
    """Writes a stream of one block, or of none if there is no data."""

    def __init__(self, filters: list[dict[str, int]], check: int) -> None:
        if check not in CHECKS:
            raise LZMAError("Unsupported integrity check")
        if filters[-1]["id"] == FILTER_LZMA1:
            raise LZMAError(UNSUPPORTED)
        fields = bytes((len(filters) - 1,))
        for spec in filters:
            properties = _filters.encode_properties(spec)
            fields += _number(spec["id"]) + _number(len(properties)) + properties
        self._block = _filters.Encoder(filters, _sealed(bytes((len(fields) // 4 + 1,)) + fields))
        self._flags = bytes((0, check))
        self._header = _MAGIC + self._flags + _crc(self._flags)
        self._check = _Check(check)
        self._stored = self._size = 0

    def encode(self, data: bytes, last: bool) -> bytes:
        self._size += len(data)
        self._check.add(data)
        data = self._block.encode(data, last) if self._size else b""
        self._stored += len(data)
        if last and self._size:
            data += bytes(-self._stored % 4) + self._check.digest()
        if last:
            data += _ending([(self._stored + self._check.size, self._size)] if self._size else [], self._flags)
        header, self._header = self._header, b""
        return header + data


def _decode_block(source: Source, header_size: int, check: _Check) -> Decoding[tuple[int, int]]:
    header = yield from source.take(header_size)
    if _crc(header[:-4]) != header[-4:]:
        raise LZMAError(CORRUPT)
    flags, fields = header[1], iter(header[2:-4])
    stated = [_read_number(fields) if flags & flag else None for flag in (_HAS_STORED_SIZE, _HAS_SIZE)]
    specs = []
    for _ in range((flags & 3) + 1):
        id, count = _read_number(fields), _read_number(fields)
        specs.append(_filters.decode_properties(id, bytes(byte for _, byte in zip(range(count), fields))))
    if flags & 0x3C or any(fields) or id == FILTER_LZMA1:
        raise LZMAError(UNSUPPORTED)
    start, size = source.used, 0
    for data in _filters.decode(source, _filters.chain(specs)):
        if data:
            check.add(data)
            size += len(data)
        yield data
    stored = source.used - start
    padding = yield from source.take(-stored % 4)
    digest = yield from source.take(check.size)
    if any(padding) or stated[0] not in (None, stored) or stated[1] not in (None, size):
        raise LZMAError(CORRUPT)
    if source.check in CHECKS and digest != check.digest():
        raise LZMAError(CORRUPT)
    return header_size + stored + check.size, size


def decode_xz(source: Source) -> Decoding[None]:
    header = yield from source.take(12)
    flags = header[6:8]
    if not header.startswith(_MAGIC):
        raise LZMAError(_UNKNOWN_FORMAT)
    if _crc(flags) != header[8:]:
        raise LZMAError(CORRUPT)
    if flags[0] or flags[1] > 15:
        raise LZMAError(UNSUPPORTED)
    source.check = flags[1]
    blocks = []
    while size_code := (yield from source.peek(1))[0]:
        blocks.append((yield from _decode_block(source, size_code * 4 + 4, _Check(flags[1]))))
    expected = _ending(blocks, flags)  # there is only one way to write it
    if (yield from source.take(len(expected))) != expected:
        raise LZMAError(CORRUPT)


def decode_alone(source: Source, guessed: bool = False) -> Decoding[None]:
    """The format has no magic number, so a guess holds only if the header has values that encoders write."""
    source.check = CHECK_NONE
    try:
        _filters.decode_properties(FILTER_LZMA1, (yield from source.peek(1)) + bytes(4))
    except LZMAError:
        raise LZMAError(_UNKNOWN_FORMAT) from None
    spec = _filters.decode_properties(FILTER_LZMA1, (yield from source.take(5)))
    if guessed and f"{spec['dict_size']:b}".rstrip("0") not in ("", "1", "11", "1" * 32):
        raise LZMAError(_UNKNOWN_FORMAT)
    size = int.from_bytes((yield from source.take(8)), "little", signed=True)
    if not -1 <= size < 1 << (38 if guessed else 63):
        raise LZMAError(_UNKNOWN_FORMAT)
    yield from _filters.decode(source, _filters.chain([spec]), size)


def decode_either(source: Source) -> Decoding[None]:
    is_xz = (yield from source.peek(1)) == _MAGIC[:1]
    yield from decode_xz(source) if is_xz else decode_alone(source, guessed=True)
