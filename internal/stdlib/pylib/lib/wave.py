"""Reads and writes uncompressed WAV files."""

import builtins
import os
import struct
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = ["Error", "Wave_read", "Wave_write", "open"]

WAVE_FORMAT_PCM, WAVE_FORMAT_EXTENSIBLE = 1, 0xFFFE
_PCM_GUID = bytes.fromhex("0100000000001000800000aa00389b71")
_FORMAT = struct.Struct("<HHLLHH")  # kind, channels, frames a second, bytes a second, bytes a frame, bits a sample
_HEADER_SIZE = 44
_wave_params = namedtuple("_wave_params", "nchannels sampwidth framerate nframes comptype compname")


class Error(Exception):
    """A file that is not WAV, or a use that the format does not allow."""


class _Wave:
    _owns_file = False
    _file: Any = None

    def __init__(self, file: Any, mode: str) -> None:
        if isinstance(file, (str, os.PathLike)):
            file, self._owns_file = builtins.open(file, mode), True
        self._file = file
        self._channels = self._width = self._rate = self._frames = self._position = 0

    def _known(self, value: int, what: str) -> int:
        if not value:
            raise Error(f"{what} not set")
        return value

    def getnchannels(self) -> int:
        return self._known(self._channels, "number of channels")

    def getsampwidth(self) -> int:
        return self._known(self._width, "sample width")

    def getframerate(self) -> int:
        return self._known(self._rate, "frame rate")

    def getnframes(self) -> int:
        return self._frames

    def getcomptype(self) -> str:
        return "NONE"

    def getcompname(self) -> str:
        return "not compressed"

    def getparams(self) -> _wave_params:
        if not (self._channels and self._width and self._rate):
            raise Error("not all parameters set")
        return _wave_params(self._channels, self._width, self._rate, self._frames, "NONE", self.getcompname())

    def tell(self) -> int:
        return self._position // (self._channels * self._width or 1)

    def close(self) -> None:
        file, self._file = self._file, None
        if file is not None and self._owns_file:
            file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()


class Wave_read(_Wave):
    """A WAV file that is open for reading."""

    def __init__(self, f: Any) -> None:
        super().__init__(f, "rb")
        try:
            self._find_frames()
        except BaseException:
            self.close()
            raise

    def _find_frames(self) -> None:
        if len(start := self._file.read(12)) < 8:
            raise EOFError
        if start[:4] != b"RIFF" or start[8:] != b"WAVE":
            raise Error("not a WAVE file" if start[:4] == b"RIFF" else "file does not start with RIFF id")
        left = int.from_bytes(start[4:8], "little") - 4  # what follows the RIFF chunk is no part of the sound
        while left >= 8 and len(head := self._file.read(8)) == 8:
            name, size = struct.unpack("<4sL", head)
            left -= 8
            if name == b"data":
                if not self._channels:
                    raise Error("data chunk before fmt chunk")
                self._size, self._frames = min(size, left), size // (self._channels * self._width)
                return
            body = self._file.read(size + size % 2)
            left -= len(body)
            if name == b"fmt ":
                self._read_format(body[:size])
        raise Error("fmt chunk and/or data chunk missing")

    def _read_format(self, body: bytes) -> None:
        if len(body) < _FORMAT.size:
            raise EOFError
        kind, self._channels, self._rate, _, _, bits = _FORMAT.unpack_from(body)
        self._width = (bits + 7) // 8
        if kind != WAVE_FORMAT_PCM and (kind, body[24:40]) != (WAVE_FORMAT_EXTENSIBLE, _PCM_GUID):
            raise Error(f"unknown format: {kind}")
        if not self._width or not self._channels:
            raise Error("bad # of channels" if self._width else "bad sample width")

    def getfp(self) -> Any:
        return self._file

    def readframes(self, nframes: int) -> bytes:
        left = max(0, self._size - self._position)
        data = self._file.read(left if nframes < 0 else min(left, nframes * self._channels * self._width))
        self._position += len(data)
        return data

    def setpos(self, pos: int) -> None:
        if not 0 <= pos <= self._frames:
            raise Error("position not in range")
        position = pos * self._channels * self._width
        self._file.seek(self._file.tell() + position - self._position)
        self._position = position

    def rewind(self) -> None:
        self.setpos(0)


class Wave_write(_Wave):
    """A WAV file that is open for writing. It must be seekable unless its header is right the first time."""

    def __init__(self, f: Any) -> None:
        super().__init__(f, "wb")
        self._declared: int | None = None  # the bytes of frames that the header in the file claims

    def _setting(self, value: Any, is_valid: bool, fault: str) -> Any:
        if self._position:
            raise Error("cannot change parameters after starting to write")
        if not is_valid:
            raise Error(fault)
        return value

    def setnchannels(self, nchannels: int) -> None:
        self._channels = self._setting(nchannels, nchannels >= 1, "bad # of channels")

    def setsampwidth(self, sampwidth: int) -> None:
        self._width = self._setting(sampwidth, 1 <= sampwidth <= 4, "bad sample width")

    def setframerate(self, framerate: float) -> None:
        self._rate = self._setting(round(framerate), framerate > 0, "bad frame rate")

    def setnframes(self, nframes: int) -> None:
        self._frames = self._setting(nframes, True, "")

    def setcomptype(self, comptype: str, compname: str) -> None:
        self._name = self._setting(compname, comptype == "NONE", "unsupported compression type")

    def getcompname(self) -> str:
        return getattr(self, "_name", "not compressed")

    def setparams(self, params: Any) -> None:
        setters = self.setnchannels, self.setsampwidth, self.setframerate, self.setnframes
        *numbers, comptype, compname = params
        for setter, number in zip(setters, numbers, strict=True):
            setter(number)
        self.setcomptype(comptype, compname)

    getnframes = _Wave.tell

    def _write_header(self, size: int) -> None:
        frame = self._channels * self._width
        form = _FORMAT.pack(WAVE_FORMAT_PCM, self._channels, self._rate, self._rate * frame, frame, 8 * self._width)
        riff = struct.pack("<4sL8sL", b"RIFF", _HEADER_SIZE - 8 + size, b"WAVEfmt ", len(form))
        self._file.write(riff + form + struct.pack("<4sL", b"data", size))
        self._declared = size

    def writeframesraw(self, data: Any) -> None:
        data = bytes(memoryview(data))
        if self._declared is None:
            needed = {"# channels": self._channels, "sample width": self._width, "sampling rate": self._rate}
            for what, value in needed.items():
                if not value:
                    raise Error(f"{what} not specified")
            self._frames = self._frames or len(data) // (self._channels * self._width)
            self._write_header(self._frames * self._channels * self._width)
        self._file.write(data)
        self._position += len(data)

    def writeframes(self, data: Any) -> None:
        self.writeframesraw(data)
        if self._declared != self._position:
            end = self._file.tell()
            self._file.seek(end - self._position - _HEADER_SIZE)
            self._write_header(self._position)
            self._file.seek(end)

    def close(self) -> None:
        try:
            if self._file is not None:
                self.writeframes(b"")
                self._file.flush()
        finally:
            super().close()


def open(f: Any, mode: str | None = None) -> Wave_read | Wave_write:
    """Open a path or a binary file."""
    mode = mode or getattr(f, "mode", "rb")
    if mode not in ("r", "rb", "w", "wb"):
        raise Error("mode must be 'r', 'rb', 'w', or 'wb'")
    return Wave_read(f) if mode[0] == "r" else Wave_write(f)
