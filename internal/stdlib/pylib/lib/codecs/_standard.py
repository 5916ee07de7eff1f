"""Makes a CodecInfo for each of the encodings that coil has."""

import _transcode

from . import BufferedIncrementalDecoder, CodecInfo, IncrementalEncoder
from ._streams import StreamReader, StreamWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_IN_PYTHON = ("idna", "punycode", "utf_7", "iso2022_jp")
_LACKING = "big5hkscs euc_jis_2004 euc_jisx0213 hz johab shift_jis_2004 shift_jisx0213".split()


def describe(
    name: str,
    encode_piece: Any,
    decode_piece: Any,
    *,
    decode_whole: Any = None,
    is_text: bool = True,
    settled: int = 0,
    needs_end: bool = False,
) -> CodecInfo:
    """Make all the parts of a codec from two functions.

    Each takes (input, errors, final, state) and returns (output, how much of the input it used, state). A state is an
    int, which is 0 at the start of a stream; settled is the encoder's state within one. needs_end says that the decoder
    holds sound input back until it is told that no more will come.
    """

    def encode(input: Any, errors: str | None = "strict") -> tuple[Any, int]:
        return encode_piece(input, errors or "strict", True, 0)[:2]

    def decode(input: Any, errors: str | None = "strict") -> tuple[Any, int]:
        return (decode_whole or decode_piece)(input, errors or "strict", True, 0)[:2]

    class Encoder(IncrementalEncoder):
        _rest: Any = None
        _state = 0

        def encode(self, input: Any, final: bool = False) -> Any:
            input = self._rest + input if self._rest and input else input or self._rest or input
            output, used, self._state = encode_piece(input, self.errors, final, self._state)
            self._rest = input[used:]
            return output

        def reset(self) -> None:
            self._rest, self._state = None, 0

        def getstate(self) -> Any:  # by convention 0 is the state within a stream, and not at its start
            return self._rest or self._state ^ settled

        def setstate(self, state: Any) -> None:
            self._rest, self._state = (None, state ^ settled) if isinstance(state, int) else (state, 0)

    class Decoder(BufferedIncrementalDecoder):
        _state = 0

        def decode(self, input: Any, final: bool = False) -> Any:
            data = self.buffer + input if self.buffer else input
            output, used, self._state = decode_piece(data, self.errors, final, self._state)
            self.buffer = bytes(data[used:]) if used < len(data) else b""
            return output

        def reset(self) -> None:
            self.setstate((b"", 0))

        def getstate(self) -> tuple[bytes, int]:
            return self.buffer, self._state

        def setstate(self, state: tuple[bytes, int]) -> None:
            self.buffer, self._state = state

    class Writer(StreamWriter):
        _state = 0

        def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
            output, used, self._state = encode_piece(input, errors, True, self._state)
            return output, used

        def reset(self) -> None:
            self._state = 0

    class Reader(StreamReader):
        _state = 0
        charbuffertype = str if is_text else bytes

        def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
            # Input that was all left over from the last time is the end of the stream.
            final = needs_end and input == self.bytebuffer
            output, used, self._state = decode_piece(input, errors, final, self._state)
            return output, used

        def reset(self) -> None:
            super().reset()
            self._state = 0

    for cls, title in zip(
        (Encoder, Decoder, Writer, Reader), ("IncrementalEncoder", "IncrementalDecoder", "StreamWriter", "StreamReader")
    ):
        cls.__name__ = cls.__qualname__ = title
        cls.__module__ = f"encodings.{name.replace('-', '_')}"
    return CodecInfo(encode, decode, Reader, Writer, Encoder, Decoder, name, _is_text_encoding=is_text)


def stateless(convert: Any) -> Any:
    """Adapt a function that takes (input, errors) and converts it all."""
    return lambda input, errors, final, state: (convert(input, errors), len(input), 0)


def _native(name: str) -> CodecInfo:
    def as_bytes(data: Any) -> Any:
        return data.encode() if isinstance(data, str) and "escape" in name else data

    return describe(
        name,
        lambda text, errors, final, state: (_transcode.encode_piece(name, text, errors, not state), len(text), 1),
        lambda data, errors, final, state: _transcode.decode_piece(name, as_bytes(data), errors, final, state),
        decode_whole=stateless(lambda data, errors: str(as_bytes(data), name, errors)),
        settled=1,
    )


def _at_the_end(convert: Any) -> Any:
    """Adapt a function that needs all of its input at once."""
    return lambda data, errors, final, state: (
        (convert(data), len(data), 0) if final and (data or not state) else (b"", 0, state)
    )


def _transform(name: str) -> CodecInfo | None:
    """Return a codec from bytes to bytes, or from text to text."""
    there: Any
    back: Any
    match name:
        case "rot_13":
            table = {first + i: first + (i + 13) % 26 for first in b"aA" for i in range(26)}
            rotate = stateless(lambda text, errors: str.translate(text, table))
            return describe("rot-13", rotate, rotate, is_text=False)
        case "hex_codec":
            from binascii import hexlify as there
            from binascii import unhexlify as back
        case "base64_codec":
            from base64 import decodebytes as back
            from base64 import encodebytes as there
        case "quopri_codec":
            from quopri import decodestring as back
            from quopri import encodestring

            def there(data: bytes) -> bytes:
                return encodestring(data, quotetabs=True)
        case "uu_codec":
            from ._uu import decode as back
            from ._uu import encode as there
        case "zlib_codec" | "bz2_codec":
            module = __import__(name.removesuffix("_codec"))
            return describe(
                module.__name__,
                _at_the_end(module.compress),
                _at_the_end(module.decompress),
                is_text=False,
                needs_end=True,
            )
        case _:
            return None
    encode, decode = stateless(lambda data, errors: there(data)), stateless(lambda data, errors: back(data))
    return describe(name.removesuffix("_codec"), encode, decode, is_text=False)


def _refuse(*args: Any) -> Any:
    raise UnicodeError("undefined encoding")


def search(name: str) -> CodecInfo | None:
    if native := _transcode.native_name(name):
        return _native(native)
    from encodings.aliases import aliases

    name = aliases.get(name) or aliases.get(name.replace(".", "_"), name)
    if native := _transcode.native_name("latin-1" if name == "charmap" else name):
        return _native(native)
    if name in _IN_PYTHON:
        return __import__(f"encodings.{name}", fromlist=["getregentry"]).getregentry()
    if name in _LACKING or name.startswith("iso2022_") and name in aliases.values():
        raise LookupError(f"unknown encoding: {name} (coil does not offer it)")
    return describe(name, _refuse, _refuse) if name == "undefined" else _transform(name)
