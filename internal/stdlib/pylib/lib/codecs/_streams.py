"""Files that encode what is written to them and decode what is read."""

import io

from . import Codec, lookup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class _Wrapper:
    """Passes whatever it does not define on to its stream."""

    stream: Any

    def __getattr__(self, name: str) -> Any:
        if name == "stream":
            raise AttributeError(name)
        return getattr(self.stream, name)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: object) -> None:
        self.stream.close()

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"can't serialize {type(self).__name__}")


class _Lines:
    readline: Any

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration


class StreamWriter(Codec, _Wrapper):
    """Writes through a subclass's encode."""

    __module__ = "codecs"

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors

    def write(self, object: Any) -> None:
        self.stream.write(self.encode(object, self.errors)[0])

    def writelines(self, list: Iterable[str]) -> None:
        self.write("".join(list))

    def reset(self) -> None:
        """Return to the state of a stream's start."""

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        if not offset and not whence:
            self.reset()


class StreamReader(Codec, _Wrapper, _Lines):
    """Reads through a subclass's decode, which may leave the end of its input for later."""

    __module__ = "codecs"
    charbuffertype: Any = str

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        StreamReader.reset(self)

    def reset(self) -> None:
        self.bytebuffer, self.charbuffer = b"", self.charbuffertype()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        self.reset()

    def _fill(self, size: int, firstline: bool) -> bool:
        """Decode more, and report whether the stream went on. With firstline, bad bytes after a line end wait."""
        chunk = self.stream.read() if size < 0 else self.stream.read(size)
        if data := self.bytebuffer + chunk:
            try:
                text, used = self.decode(data, self.errors)
            except UnicodeDecodeError as error:
                text, used = self.decode(data[: error.start], self.errors) if firstline else ("", 0)
                if text.splitlines() == text.splitlines(True):
                    raise
            self.bytebuffer, self.charbuffer = data[used:], self.charbuffer + text
        return bool(chunk)

    def _take(self, count: int | None) -> Any:
        text = self.charbuffer[:count]
        self.charbuffer = self.charbuffer[len(text) :]
        return text

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> Any:
        wanted = size if chars < 0 else chars
        while not 0 <= wanted <= len(self.charbuffer) and self._fill(size, firstline):
            pass
        return self._take(None if wanted < 0 else wanted)

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        limit, more = size if size and size > 0 else None, True
        while True:
            line = (self.charbuffer[:limit].splitlines(True) or [self.charbuffer])[0]
            bare = line.splitlines()[0] if line else line
            after = self.charbuffer[len(line) : len(line) + 1]
            if line[-1:] in ("\r", b"\r"):  # a line feed may follow
                ended = bool(after)
                line += after if after in ("\n", b"\n") else line[:0]
            else:
                ended = bare != line or len(line) == limit
            if ended or not more:
                self._take(len(line))
                return line if keepends else bare
            more = self._fill(limit or max(72, len(line)), True)

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[Any]:
        return self.read().splitlines(keepends)


class StreamReaderWriter(_Wrapper, _Lines):
    """A reader and a writer on one stream."""

    __module__ = "codecs"
    encoding = "unknown"

    def __init__(self, stream: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)

    def read(self, size: int = -1) -> Any:
        return self.reader.read(size)

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        return self.reader.readline(size, keepends)

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[Any]:
        return self.reader.readlines(sizehint, keepends)

    def write(self, data: Any) -> None:
        self.writer.write(data)

    def writelines(self, list: Any) -> None:
        self.writer.writelines(list)

    def reset(self) -> None:
        self.reader.reset()
        self.writer.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.writer.seek(offset, whence)
        self.reader.reset()


class StreamRecoder(StreamReaderWriter):
    """Shows a stream in one encoding as bytes in another."""

    __module__ = "codecs"
    data_encoding = file_encoding = "unknown"

    def __init__(self, stream: Any, encode: Any, decode: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        super().__init__(stream, Reader, Writer, errors)
        self.encode, self.decode = encode, decode

    def _outward(self, text: Any) -> Any:
        return self.encode(text, self.errors)[0] if text else b""

    def read(self, size: int = -1) -> Any:
        return self._outward(super().read(size))

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        return self._outward(super().readline(size, keepends))

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[Any]:
        return self.read().splitlines(keepends)

    def write(self, data: Any) -> None:
        super().write(self.decode(data, self.errors)[0])

    def writelines(self, list: Any) -> None:
        self.write(b"".join(list))


def EncodedFile(file: Any, data_encoding: str, file_encoding: str | None = None, errors: str = "strict") -> Any:
    shown, stored = lookup(data_encoding), lookup(file_encoding or data_encoding)
    recoder = StreamRecoder(file, shown.encode, shown.decode, stored.streamreader, stored.streamwriter, errors)
    recoder.data_encoding, recoder.file_encoding = data_encoding, file_encoding or data_encoding
    return recoder


def open(
    filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1
) -> Any:
    """Open a file. With an encoding it holds text, and its line ends are left as they are."""
    import warnings

    warnings.warn("codecs.open() is deprecated. Use open() instead.", DeprecationWarning, stacklevel=2)
    if encoding is None:
        return io.open(filename, mode, buffering)
    info = lookup(encoding)
    file = io.open(filename, mode if "b" in mode else f"{mode}b", buffering)
    wrapper = StreamReaderWriter(file, info.streamreader, info.streamwriter, errors)
    wrapper.encoding = encoding
    return wrapper
