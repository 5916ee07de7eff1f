"""Look up encodings and error handlers, and convert streams piece by piece."""

import _lazy
import _transcode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = BOM32_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = BOM32_BE = b"\xfe\xff"
BOM_UTF32 = BOM_UTF32_LE = BOM64_LE = b"\xff\xfe\0\0"
BOM_UTF32_BE = BOM64_BE = b"\0\0\xfe\xff"

_searches: list[Callable[[str], Any]] = []
_found: dict[str, Any] = {}
_handlers: dict[str, Callable[[Any], Any]] = {}

__getattr__, __dir__ = _lazy.parts(globals(), {
    "codecs._streams": "EncodedFile StreamReader StreamReaderWriter StreamRecoder StreamWriter open",
    "codecs._charmap": "charmap_build charmap_decode charmap_encode make_encoding_map make_identity_dict",
    "codecs._functions": "ascii_decode ascii_encode escape_decode escape_encode latin_1_decode latin_1_encode "
    "raw_unicode_escape_decode raw_unicode_escape_encode readbuffer_encode unicode_escape_decode unicode_escape_encode "
    "utf_16_be_decode utf_16_be_encode utf_16_decode utf_16_encode utf_16_ex_decode utf_16_le_decode utf_16_le_encode "
    "utf_32_be_decode utf_32_be_encode utf_32_decode utf_32_encode utf_32_ex_decode utf_32_le_decode utf_32_le_encode "
    "utf_8_decode utf_8_encode",
    "encodings.utf_7": "utf_7_decode utf_7_encode",
})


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
        *,
        _is_text_encoding: bool | None = None,
    ) -> CodecInfo:
        self = super().__new__(cls, (encode, decode, streamreader, streamwriter))
        self.encode, self.decode, self.streamreader, self.streamwriter = self
        self.incrementalencoder, self.incrementaldecoder, self.name = incrementalencoder, incrementaldecoder, name
        if _is_text_encoding is not None:
            self._is_text_encoding = _is_text_encoding
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__qualname__} object for encoding {self.name} at {id(self):#x}>"

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)


class Codec:
    """Converts whole inputs. Each method returns its result and how much of the input it used."""

    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError


class _Incremental:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def reset(self) -> None:
        """Return to the start of a stream."""

    def setstate(self, state: Any) -> None:
        """Return to what getstate gave."""


class IncrementalEncoder(_Incremental):
    """Encodes a stream piece by piece."""

    def encode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def getstate(self) -> Any:
        return 0


class IncrementalDecoder(_Incremental):
    """Decodes a stream piece by piece."""

    def decode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def getstate(self) -> tuple[bytes, int]:
        return b"", 0


class BufferedIncrementalEncoder(IncrementalEncoder):
    """Keeps for the next piece what _buffer_encode did not use."""

    buffer = ""

    def _buffer_encode(self, input: str, errors: str, final: bool) -> tuple[Any, int]:
        raise NotImplementedError

    def encode(self, input: str, final: bool = False) -> Any:
        result, used = self._buffer_encode(text := self.buffer + input, self.errors, final)
        self.buffer = text[used:]
        return result

    def reset(self) -> None:
        self.buffer = ""

    def getstate(self) -> Any:
        return self.buffer or 0

    def setstate(self, state: Any) -> None:
        self.buffer = state or ""


class BufferedIncrementalDecoder(IncrementalDecoder):
    """Keeps for the next piece what _buffer_decode did not use."""

    buffer = b""

    def _buffer_decode(self, input: bytes, errors: str, final: bool) -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: bytes, final: bool = False) -> Any:
        result, used = self._buffer_decode(data := self.buffer + input, self.errors, final)
        self.buffer = data[used:]
        return result

    def reset(self) -> None:
        self.buffer = b""

    def getstate(self) -> tuple[bytes, int]:
        return self.buffer, 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        self.buffer = state[0]


class _FileCoder:
    """Serves a text file whose encoding is not native. The file keeps the undecoded bytes and the state."""

    def __init__(self, encoding: str) -> None:
        self.info = _text_codec(encoding, "codecs.open()")
        self.encoder: Any = None
        self.decoder: Any = None

    def encode(self, text: str, errors: str, first: bool) -> Any:
        if first or self.encoder is None:
            self.encoder = self.info.incrementalencoder(errors)
            if not first:
                self.encoder.setstate(0)
        self.encoder.errors = errors
        return self.encoder.encode(text)

    def decode(self, data: bytes, errors: str, final: bool, state: int) -> tuple[str, int, int]:
        if self.decoder is None:
            self.decoder = self.info.incrementaldecoder(errors)
            self.initial = self.decoder.getstate()[1]
        self.decoder.errors = errors
        self.decoder.setstate((b"", state ^ self.initial))
        text = self.decoder.decode(data, final)
        pending, state = self.decoder.getstate()
        return text, len(data) - len(pending), state ^ self.initial


def register(search_function: Callable[[str], Any], /) -> None:
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _searches.append(search_function)


def unregister(search_function: Callable[[str], Any], /) -> None:
    if search_function in _searches:
        _searches.remove(search_function)
        _found.clear()


def _normalize(name: str) -> str:
    return "_".join("".join([c if c == "." or c.isascii() and c.isalnum() else " " for c in name]).split())


def _search_own(name: str) -> Any:
    from ._standard import search

    return search(name)


def lookup(encoding: str, /) -> Any:
    if not isinstance(encoding, str):
        raise TypeError(f"lookup() argument must be str, not {type(encoding).__name__}")
    if encoding not in _found:
        name = _transcode.native_name(encoding) or _normalize(encoding).lower()
        info = _found.get(name) or next(filter(None, (search(name) for search in (_search_own, *_searches))), None)
        if info is None:
            raise LookupError(f"unknown encoding: {encoding}")
        if not isinstance(info, tuple) or len(info) != 4:
            raise TypeError("codec search functions must return 4-tuples")
        _found[encoding] = _found[name] = info
    return _found[encoding]


def _convert(obj: Any, encoding: str, errors: Any, verb: str) -> Any:
    convert = lookup(encoding)[verb == "decod"]
    try:
        answer = convert(obj) if errors is None else convert(obj, errors)
    except Exception as error:
        if not _transcode.native_name(encoding):
            error.add_note(f"{verb}ing with {encoding!r} codec failed")
        raise
    if not isinstance(answer, tuple) or len(answer) != 2:
        raise TypeError(f"{verb}er must return a tuple (object, integer)")
    return answer[0]


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return _convert(obj, encoding, errors, "encod")


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return _convert(obj, encoding, errors, "decod")


def _text_codec(encoding: str, alternative: str) -> Any:
    if not getattr(info := lookup(encoding), "_is_text_encoding", True):
        raise LookupError(f"'{encoding}' is not a text encoding; use {alternative} to handle arbitrary codecs")
    return info


def _convert_text(source: Any, encoding: str, errors: str) -> Any:
    """Serve str.encode and bytes.decode for an encoding that is not native."""
    verb, convert, wanted = ("encode", encode, bytes) if isinstance(source, str) else ("decode", decode, str)
    _text_codec(encoding, f"codecs.{verb}()")
    result = convert(source, encoding, errors or "strict")
    if not isinstance(result, wanted):
        raise TypeError(
            f"'{encoding}' {verb}r returned '{type(result).__name__}' instead of '{wanted.__name__}'; "
            f"use codecs.{verb}() to {verb} to arbitrary types"
        )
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


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[bytes]:
    return _stream(getincrementalencoder(encoding)(errors, **kwargs).encode, iterator, "")


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[str]:
    return _stream(getincrementaldecoder(encoding)(errors, **kwargs).decode, iterator, b"")


def register_error(errors: str, handler: Callable[[Any], Any], /) -> None:
    if not callable(handler):
        raise TypeError("handler must be callable")
    _handlers[errors] = handler


def lookup_error(name: str, /) -> Callable[[Any], Any]:
    if name not in _handlers:
        raise LookupError(f"unknown error handler name '{name}'")
    return _handlers[name]


def _standard_handler(name: str) -> Callable[[Any], tuple[Any, int]]:
    def handle(error: Any) -> tuple[Any, int]:
        if name == "strict":
            raise error
        from ._repair import standard_repair

        return standard_repair(name, error)

    _handlers[name] = handle
    return handle


strict_errors, ignore_errors, replace_errors = map(_standard_handler, ("strict", "ignore", "replace"))
backslashreplace_errors = _standard_handler("backslashreplace")
xmlcharrefreplace_errors = _standard_handler("xmlcharrefreplace")
namereplace_errors = _standard_handler("namereplace")
_standard_handler("surrogateescape")
_standard_handler("surrogatepass")

__all__ = [name for name in __dir__() if name[0] != "_" and not name.endswith(("_encode", "_decode"))]
__all__ = [name for name in __all__ if not name.startswith(("TYPE_", "Buffered", "make_", "charmap_", "unregister"))]
