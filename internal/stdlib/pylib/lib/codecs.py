"""Look up encodings and error handlers, and convert streams piece by piece."""

import _transcode
import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32 = BOM_UTF32_LE = b"\xff\xfe\0\0"
BOM_UTF32_BE = b"\0\0\xfe\xff"

_searches: list[Callable[[str], CodecInfo | None]] = []
_found: dict[str, CodecInfo] = {}
_handlers: dict[str, Callable[[Any], Any]] = {}
_STANDARD_HANDLERS = "strict ignore replace backslashreplace xmlcharrefreplace namereplace".split()  # noqa: SIM905


class CodecInfo(tuple):
    """The functions and classes of one encoding."""

    name: str
    encode: Any
    decode: Any
    incrementalencoder: Any
    incrementaldecoder: Any
    streamreader: Any
    streamwriter: Any
    _is_text_encoding = True

    def __new__(
        cls,
        encode: Any,
        decode: Any,
        streamreader: Any = None,
        streamwriter: Any = None,
        incrementalencoder: Any = None,
        incrementaldecoder: Any = None,
        name: Any = None,
    ) -> CodecInfo:
        self = super().__new__(cls, (encode, decode, streamreader, streamwriter))
        self.encode, self.decode, self.streamreader, self.streamwriter = self
        self.incrementalencoder, self.incrementaldecoder, self.name = incrementalencoder, incrementaldecoder, name
        return self


class _Incremental:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def reset(self) -> None:
        """Return to the start of a stream."""


class IncrementalEncoder(_Incremental):
    """Encodes a stream piece by piece."""

    def encode(self, input: str, final: bool = False) -> bytes:
        raise NotImplementedError


class IncrementalDecoder(_Incremental):
    """Decodes a stream piece by piece."""

    def decode(self, input: bytes, final: bool = False) -> str:
        raise NotImplementedError


def _native_codec(name: str) -> CodecInfo:
    class Encoder(IncrementalEncoder):
        _first = True

        def encode(self, input: str, final: bool = False) -> bytes:
            data = _transcode.encode_piece(name, input, self.errors, self._first)
            self._first = False
            return data

        def reset(self) -> None:
            self._first = True

    class Decoder(IncrementalDecoder):
        _pending, _state = b"", 0

        def decode(self, input: bytes, final: bool = False) -> str:
            data = self._pending + input
            text, used, self._state = _transcode.decode_piece(name, data, self.errors, final, self._state)
            self._pending = data[used:]
            return text

        def getstate(self) -> tuple[bytes, int]:
            return self._pending, self._state

        def setstate(self, state: tuple[bytes, int]) -> None:
            self._pending, self._state = state

        def reset(self) -> None:
            self.setstate((b"", 0))

    def wrap(stream: Any, errors: str = "strict") -> Any:
        return io.TextIOWrapper(stream, name, errors, newline="")

    return CodecInfo(
        lambda input, errors="strict": (str.encode(input, name, errors), len(input)),
        lambda input, errors="strict": (str(_as_bytes(input) if "escape" in name else input, name, errors), len(input)),
        wrap,
        wrap,
        Encoder,
        Decoder,
        name,
    )


def _as_bytes(data: str | bytes) -> bytes:
    return data.encode() if isinstance(data, str) else data


def _transform(name: str) -> CodecInfo | None:
    """Return a codec from bytes to bytes, or from text to text."""
    there: Any
    back: Any
    name = name.replace("-", "_").removesuffix("_codec")
    if name in ("rot13", "rot_13"):
        table = {first + i: first + (i + 13) % 26 for first in b"aA" for i in range(26)}
        there = back = lambda text: str.translate(text, table)
    elif name == "hex":
        from binascii import hexlify as there
        from binascii import unhexlify as back
    elif name == "base64":
        from base64 import decodebytes as back
        from base64 import encodebytes as there
    elif name in ("zlib", "zip"):
        from zlib import compress as there
        from zlib import decompress as back
    else:
        return None
    info = CodecInfo(
        lambda input, errors="strict": (there(input), len(input)),
        lambda input, errors="strict": (back(input), len(input)),
        name=name,
    )
    info._is_text_encoding = False
    return info


def register(search_function: Callable[[str], CodecInfo | None], /) -> None:
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _searches.append(search_function)


def unregister(search_function: Callable[[str], CodecInfo | None], /) -> None:
    if search_function in _searches:
        _searches.remove(search_function)
        _found.clear()


def lookup(encoding: str, /) -> CodecInfo:
    if encoding not in _found:
        native = _transcode.native_name(encoding)
        answers = (search(encoding.lower().replace(" ", "-")) for search in (_transform, *_searches))
        info = _native_codec(native) if native else next(filter(None, answers), None)
        if info is None:
            raise LookupError(f"unknown encoding: {encoding}")
        _found[encoding] = info
    return _found[encoding]


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding)[0](obj, errors)[0]


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding)[1](obj, errors)[0]


def _convert_text(source: Any, encoding: str, errors: str) -> Any:
    """Serve str.encode and bytes.decode for an encoding that is not native."""
    verb, convert, wanted = ("encode", encode, bytes) if isinstance(source, str) else ("decode", decode, str)
    if not getattr(lookup(encoding), "_is_text_encoding", True):
        raise LookupError(f"'{encoding}' is not a text encoding; use codecs.{verb}() to handle arbitrary codecs")
    result = convert(source, encoding, errors)
    if not isinstance(result, wanted):
        raise TypeError(f"'{encoding}' {verb}r returned '{type(result).__name__}' instead of '{wanted.__name__}'")
    return result


def _getter(part: str) -> Callable[[str], Any]:
    def get(encoding: str) -> Any:
        if (found := getattr(lookup(encoding), part)) is None:
            raise LookupError(encoding)
        return found

    return get


getencoder, getdecoder = _getter("encode"), _getter("decode")
getincrementalencoder, getincrementaldecoder = _getter("incrementalencoder"), _getter("incrementaldecoder")
getreader, getwriter = _getter("streamreader"), _getter("streamwriter")


def _stream(convert: Callable[[Any, bool], Any], pieces: Iterable[Any], empty: str | bytes) -> Iterator[Any]:
    yield from filter(None, (convert(piece, False) for piece in pieces))
    yield from filter(None, [convert(empty, True)])


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict") -> Iterator[bytes]:
    return _stream(getincrementalencoder(encoding)(errors).encode, iterator, "")


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict") -> Iterator[str]:
    return _stream(getincrementaldecoder(encoding)(errors).decode, iterator, b"")


def open(
    filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1
) -> Any:
    """Open a file. With an encoding it holds text, and its line ends are left as they are."""
    if encoding is None:
        return io.open(filename, mode, buffering)  # noqa: UP020
    return io.open(filename, mode.replace("b", ""), buffering, encoding, errors, newline="")  # noqa: UP020


def register_error(errors: str, handler: Callable[[Any], Any], /) -> None:
    if not callable(handler):
        raise TypeError("handler must be callable")
    _handlers[errors] = handler


def lookup_error(name: str, /) -> Callable[[Any], Any]:
    if name not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]


def _standard_handler(name: str) -> Callable[[Any], tuple[str, int]]:
    def handle(error: Any) -> tuple[str, int]:
        if name == "strict":
            raise error
        bad = error.object[error.start : error.end]
        if name == "ignore":
            return "", error.end
        if isinstance(bad, str):
            return bad.encode("ascii", name).decode(), error.end
        return "\ufffd" if name == "replace" else "".join([f"\\x{byte:02x}" for byte in bad]), error.end

    return handle


_handlers.update({name: _standard_handler(name) for name in _STANDARD_HANDLERS})
strict_errors, ignore_errors, replace_errors, backslashreplace_errors, xmlcharrefreplace_errors, namereplace_errors = (
    _handlers.values()
)
