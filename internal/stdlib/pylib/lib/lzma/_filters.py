"""Filter specifiers, and the chains of coders that they describe. The last of a chain is LZMA1 or LZMA2."""

from operator import index

import _coders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    # Decoding yields its output, or None when it needs more input.
    type Decoding[T] = Generator[bytes | None, None, T]

FILTER_LZMA1, FILTER_LZMA2 = 0x4000000000000001, 0x21
FILTER_DELTA, FILTER_X86, FILTER_POWERPC, FILTER_IA64, FILTER_ARM, FILTER_ARMTHUMB, FILTER_SPARC = range(3, 10)
PRESET_DEFAULT, PRESET_EXTREME = 6, 1 << 31

_BRANCH_FILTERS = range(FILTER_X86, 11)  # the last is ARM64, which has no name in Python
_PRESET_DICTIONARY_BITS = 18, 20, 21, 22, 22, 23, 23, 24, 25, 26
_TUNING = "mode", "nice_len", "mf", "depth"  # of liblzma's encoder, so accepted and unused
_LZMA1_HEADER_SIZE = 13
UNSUPPORTED = "Invalid or unsupported options"
CORRUPT = "Corrupt input data"


class LZMAError(Exception):
    __module__ = "lzma"


def unsigned(number: Any) -> int:
    if (number := index(number)) < 0:
        raise ValueError("Cannot convert negative int")
    if number >> 32:
        raise OverflowError("Python int too large for C uint32_t")
    return number


def complete(spec: Any) -> dict[str, int]:
    """Return a checked specifier that has every option."""
    if not hasattr(spec, "__getitem__"):
        raise TypeError("Filter specifier must be a dict or dict-like object")
    try:
        id = index(spec["id"])
    except KeyError:
        raise ValueError('Filter specifier must have an "id" entry') from None
    if id in (FILTER_LZMA1, FILTER_LZMA2):
        preset = unsigned(spec.get("preset", PRESET_DEFAULT))
        if (level := preset & ~PRESET_EXTREME) > 9:
            raise LZMAError(f"Invalid compression preset: {preset}")
        kind, options = "LZMA", {"lc": 3, "lp": 0, "pb": 2, "dict_size": 1 << _PRESET_DICTIONARY_BITS[level]}
        options |= dict.fromkeys(("preset", *_TUNING), 0)
    elif id == FILTER_DELTA:
        kind, options = "delta", {"dist": 1}
    elif id in _BRANCH_FILTERS:
        kind, options = "BCJ", {"start_offset": 0}
    else:
        raise ValueError(f"Invalid filter ID: {id}")
    for name in spec.keys() - {"id"}:
        if name not in options or not hasattr(spec[name], "__index__") or not 0 <= index(spec[name]) < 1 << 32:
            raise ValueError(f"Invalid filter specifier for {kind} filter")
        options[name] = index(spec[name])
    return {"id": id} | options


def chain(specs: Any) -> list[dict[str, int]]:
    if len(specs) > 4:
        raise LZMAError("Too many filters - liblzma supports a maximum of 4")
    filters = [complete(specs[i]) for i in range(len(specs))]
    if ["lc" in spec for spec in filters] != [False] * (len(filters) - 1) + [True]:
        raise LZMAError(UNSUPPORTED)
    last = filters[-1]
    if last["lc"] + last["lp"] > 4 or last["pb"] > 4 or any(not 0 < spec.get("dist", 1) <= 256 for spec in filters):
        raise LZMAError(UNSUPPORTED)
    return filters


def _lzma2_dictionary(code: int) -> int:
    return min((2 | code & 1) << code // 2 + 11, 0xFFFFFFFF)


def encode_properties(filter: Any) -> bytes:
    """Return a filter's options as a container stores them."""
    spec = complete(filter)
    if spec["id"] == FILTER_LZMA1:
        return bytes(((spec["pb"] * 5 + spec["lp"]) * 9 + spec["lc"],)) + spec["dict_size"].to_bytes(4, "little")
    if spec["id"] == FILTER_LZMA2:
        return bytes((next(code for code in range(41) if _lzma2_dictionary(code) >= spec["dict_size"]),))
    if spec["id"] == FILTER_DELTA:
        return bytes((spec["dist"] - 1,))
    return spec["start_offset"].to_bytes(4, "little") if spec["start_offset"] else b""


def decode_properties(filter_id: int, encoded_props: Any) -> dict[str, int]:
    id, data = index(filter_id), bytes(memoryview(encoded_props))
    if id == FILTER_LZMA1 and len(data) == 5 and data[0] < 225 and data[0] % 9 + data[0] // 9 % 5 <= 4:
        size = int.from_bytes(data[1:], "little")
        return {"id": id, "lc": data[0] % 9, "lp": data[0] // 9 % 5, "pb": data[0] // 45, "dict_size": size}
    if id == FILTER_LZMA2 and len(data) == 1 and data[0] <= 40:
        return {"id": id, "dict_size": _lzma2_dictionary(data[0])}
    if id == FILTER_DELTA and len(data) == 1:
        return {"id": id, "dist": data[0] + 1}
    if id in _BRANCH_FILTERS and len(data) in (0, 4):
        return {"id": id, "start_offset": offset} if (offset := int.from_bytes(data, "little")) else {"id": id}
    raise LZMAError(UNSUPPORTED)


def _converters(filters: list[dict[str, int]], encoding: bool) -> list[Any]:
    return [_coders.lzma_filter(f["id"], f.get("dist") or f["start_offset"], encoding) for f in filters[:-1]]


def _coder_arguments(spec: dict[str, int]) -> tuple[int, ...]:
    return spec["id"] == FILTER_LZMA2, spec["dict_size"], spec["lc"], spec["lp"], spec["pb"]


class Encoder:
    """Writes a chain's data, after a header if it is given one."""

    def __init__(self, filters: list[dict[str, int]], header: bytes = b"") -> None:
        if not 4096 <= filters[-1]["dict_size"] <= 3 << 29:
            raise LZMAError(UNSUPPORTED)
        self._header = header
        self._converters = _converters(filters, True)
        self._stream = _coders.lzma_encoder(*_coder_arguments(filters[-1]))
        self._unwanted = _LZMA1_HEADER_SIZE if filters[-1]["id"] == FILTER_LZMA1 else 0

    def encode(self, data: bytes, last: bool) -> bytes:
        for converter in self._converters:
            data = converter.convert(data, last)
        data = self._stream.compress(data) + (self._stream.flush() if last else b"")
        if data:
            data, self._header, self._unwanted = self._header + data[self._unwanted :], b"", 0
        return data


class Source:
    """The input of a decoding, and how much output is wanted of it."""

    def __init__(self, memory_limit: int | None) -> None:
        self.data: Any = b""
        self.used = 0
        self.wanted = 0
        self.check: int | None = None  # the kind of integrity check, once it is known
        self.memory_limit = memory_limit

    def skip(self, size: int) -> None:
        self.data, self.used = self.data[size:], self.used + size

    def peek(self, size: int) -> Decoding[bytes]:
        while len(self.data) < size:
            yield None
        return bytes(self.data[:size])

    def take(self, size: int) -> Decoding[bytes]:
        data = yield from self.peek(size)
        self.skip(size)
        return data


def decode(source: Source, filters: list[dict[str, int]], size: int = -1) -> Decoding[None]:
    if source.memory_limit is not None and filters[-1]["dict_size"] + (64 << 10) > source.memory_limit:
        raise LZMAError("Memory usage limit was exceeded")
    converters = _converters(filters, False)[::-1]
    stream = _coders.lzma_decoder(*_coder_arguments(filters[-1]), size)
    while not stream.eof:
        try:
            data, used = stream.decode(source.data, source.wanted)
        except ValueError:
            raise LZMAError(CORRUPT) from None
        source.skip(used)
        stalled = not data and not stream.eof
        for converter in converters:
            data = converter.convert(data, stream.eof)
        yield None if stalled else data
