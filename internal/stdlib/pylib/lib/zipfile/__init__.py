"""Reading and writing ZIP archives."""

import os

import _lazy
from _compressed import BUFFER_SIZE, as_bytes

from . import _directory, _info, _methods
from ._info import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZIP_ZSTANDARD, BadZipFile, LargeZipFile, ZipInfo
from ._members import CountingFile, MemberWriter, SharedFile, ZipExtFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "ZIP_BZIP2", "ZIP_DEFLATED", "ZIP_LZMA", "ZIP_STORED", "ZIP_ZSTANDARD", "BadZipFile", "BadZipfile", "LargeZipFile",
    "Path", "PyZipFile", "ZipFile", "ZipInfo", "error", "is_zipfile",
]
__getattr__, __dir__ = _lazy.parts(globals(), {"zipfile._path": "Path"})

error = BadZipfile = BadZipFile
DEFAULT_VERSION, ZIP64_VERSION = 20, 45
ZIP64_LIMIT = (1 << 31) - 1
ZIP_FILECOUNT_LIMIT = ZIP_MAX_COMMENT = (1 << 16) - 1
compressor_names = _info.METHOD_NAMES


def is_zipfile(filename: Any) -> bool:
    """Report whether a path or a file holds a ZIP archive."""
    try:
        if not hasattr(filename, "read"):
            with open(filename, "rb") as file:
                return _directory.has_directory(file)
        position = filename.tell()
        found = _directory.has_directory(filename)
        filename.seek(position)
        return found
    except OSError:
        return False


def _checked_password(password: Any) -> bytes | None:
    if password and not isinstance(password, bytes):
        raise TypeError(f"pwd: expected bytes, got {type(password).__name__}")
    return password or None


def _open_path(path: str, mode: str) -> Any:
    if mode == "a" and not os.path.exists(path):
        mode = "w"
    return open(path, {"r": "rb", "w": "w+b", "x": "x+b", "a": "r+b"}[mode])


def _copy(source: Any, target: Any) -> None:
    while data := source.read(4 * BUFFER_SIZE):
        target.write(data)


class ZipFile:
    """An archive, open to read (r), write (w), create (x) or append to (a)."""

    fp: Any = None
    debug = 0

    def __init__(
        self, file: Any, mode: str = "r", compression: int = ZIP_STORED, allowZip64: bool = True,
        compresslevel: int | None = None, *, strict_timestamps: bool = True, metadata_encoding: str | None = None,
    ) -> None:
        if mode not in ("r", "w", "x", "a"):
            raise ValueError("ZipFile requires mode 'r', 'w', 'x', or 'a'")
        _methods.check(compression)
        if metadata_encoding and mode != "r":
            raise ValueError("metadata_encoding is only supported for reading files")
        self.mode, self.compression, self.compresslevel = mode, compression, compresslevel
        self.metadata_encoding = metadata_encoding
        self.pwd: bytes | None = None
        self.filelist: list[ZipInfo] = []
        self.NameToInfo: dict[str, ZipInfo] = {}
        self._allowZip64, self._strict_timestamps = allowZip64, strict_timestamps
        self._comment = b""
        self._seekable = True
        self._didModify = mode in ("w", "x")
        if isinstance(file, os.PathLike):
            file = os.fspath(file)
        owned = isinstance(file, str)
        self.filename = file if owned else getattr(file, "name", None)
        self.fp = _open_path(file, mode) if owned else file
        self._shared = SharedFile(self.fp, owned)
        try:
            self.start_dir = self._begin_writing() if self._didModify else self._read_directory()
        except BaseException:
            self.fp = None
            self._shared.release()
            raise

    def _begin_writing(self) -> int:
        try:
            start = self.fp.tell()
        except (AttributeError, OSError):
            self.fp, start = CountingFile(self.fp), 0
        try:
            self.fp.seek(start)
        except (AttributeError, OSError):
            self._seekable = False
        return start

    def _read_directory(self) -> int:
        try:
            self.filelist, start, self._comment = _directory.read(self.fp, self.metadata_encoding)
        except BadZipFile:
            if self.mode == "r":
                raise
            self._didModify = True  # a new archive goes after whatever is there
            self.fp.seek(0, 2)
            return self.fp.tell()
        self.NameToInfo = {info.filename: info for info in self.filelist}
        return start

    def __enter__(self) -> ZipFile:
        return self

    def __exit__(self, type: object, value: object, traceback: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()

    def __repr__(self) -> str:
        cls = type(self)
        if self.fp is None:
            return f"<{cls.__module__}.{cls.__qualname__} [closed]>"
        source = f"filename={self.filename!r}" if self._shared._owned else f"file={self.fp!r}"
        return f"<{cls.__module__}.{cls.__qualname__} {source} mode={self.mode!r}>"

    def namelist(self) -> list[str]:
        return [info.filename for info in self.filelist]

    def infolist(self) -> list[ZipInfo]:
        return self.filelist

    def getinfo(self, name: str) -> ZipInfo:
        if name not in self.NameToInfo:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self.NameToInfo[name]

    def printdir(self, file: Any = None) -> None:
        print(f"{'File Name':46} {'Modified    ':>19} {'Size':>12}", file=file)
        for info in self.filelist:
            when = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*info.date_time)
            print(f"{info.filename:46} {when} {info.file_size:12}", file=file)

    def testzip(self) -> str | None:
        """Read every member, and return the name of the first that is damaged."""
        for info in self.filelist:
            try:
                with self.open(info.filename) as member:
                    while member.read(1 << 20):
                        pass
            except BadZipFile:
                return info.filename
        return None

    def setpassword(self, pwd: bytes | None) -> None:
        self.pwd = _checked_password(pwd)

    @property
    def comment(self) -> bytes:
        return self._comment

    @comment.setter
    def comment(self, comment: bytes) -> None:
        if not isinstance(comment, bytes):
            raise TypeError(f"comment: expected bytes, got {type(comment).__name__}")
        if len(comment) > ZIP_MAX_COMMENT:
            _info.warn(f"Archive comment is too long; truncating to {ZIP_MAX_COMMENT} bytes", 2)
        self._comment, self._didModify = comment[:ZIP_MAX_COMMENT], True

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        with self.open(name, "r", pwd) as member:
            return member.read()

    def open(self, name: Any, mode: str = "r", pwd: bytes | None = None, *, force_zip64: bool = False) -> Any:
        """Return a binary file that reads or writes one member."""
        if mode not in ("r", "w"):
            raise ValueError('open() requires mode "r" or "w"')
        if pwd and mode == "w":
            raise ValueError("pwd is only supported for reading files")
        if self.fp is None:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        if mode == "r":
            return self._reader(name if isinstance(name, ZipInfo) else self.getinfo(name), pwd)
        if not isinstance(name, ZipInfo):
            name = ZipInfo(name)
            name.compress_type, name.compress_level = self.compression, self.compresslevel
        return self._writer(name, force_zip64)

    def _data_start(self, info: ZipInfo) -> int:
        """Check the header before a member's data against the directory, and return where it ends."""
        header = self._shared.read_at(info.header_offset, _info.LOCAL_HEADER.size)
        if len(header) < _info.LOCAL_HEADER.size:
            raise BadZipFile("Truncated file header")
        magic, _, _, flags, *_, name_size, extra_size = _info.LOCAL_HEADER.unpack(header)
        if magic != _info.LOCAL_MAGIC:
            raise BadZipFile("Bad magic number for file header")
        name = self._shared.read_at(info.header_offset + len(header), name_size)
        if _info.decode_name(name, flags, self.metadata_encoding) != info.orig_filename:
            raise BadZipFile(f"File name in directory {info.orig_filename!r} and header {name!r} differ.")
        start = info.header_offset + len(header) + name_size + extra_size
        if info._end_offset is not None and start + info.compress_size > info._end_offset:
            message = f"Overlapped entries: {info.orig_filename!r} (possible zip bomb)"
            if info._end_offset != info.header_offset:
                raise BadZipFile(message)
            _info.warn(message, 5)
        return start

    def _reader(self, info: ZipInfo, password: bytes | None) -> ZipExtFile:
        start = self._data_start(info)
        if info.flag_bits & _info.PATCHED:
            raise NotImplementedError("compressed patched data (flag bit 5)")
        if info.flag_bits & _info.STRONGLY_ENCRYPTED:
            raise NotImplementedError("strong encryption (flag bit 6)")
        if not info.flag_bits & _info.ENCRYPTED:
            password = None
        elif not (password := _checked_password(password or self.pwd)):
            raise RuntimeError(f"File {info.filename!r} is encrypted, password required for extraction")
        return ZipExtFile(self._shared, info, start, password)

    def _check_writable(self) -> None:
        if self.fp is None:
            raise ValueError("Attempt to write to ZIP archive that was already closed")
        if self._shared.writing:
            raise ValueError("Can't write to ZIP archive while an open writing handle exists")
        if self.mode == "r":
            raise ValueError("write() requires mode 'w', 'x', or 'a'")

    def _write_header(self, info: ZipInfo, zip64: bool) -> None:
        if info.filename in self.NameToInfo:
            _info.warn(f"Duplicate name: {info.filename!r}", 4)
        for what, is_large in (
            ("Filesize", zip64),
            ("Files count", len(self.filelist) >= ZIP_FILECOUNT_LIMIT),
            ("Zipfile size", self.start_dir > ZIP64_LIMIT),
        ):
            if is_large and not self._allowZip64:
                raise LargeZipFile(f"{what} would require ZIP64 extensions")
        if self._seekable:
            self.fp.seek(self.start_dir)
        # The ZipInfo may come from another archive, where it had other neighbours and perhaps another name.
        info.header_offset, info._end_offset, info.orig_filename = self.fp.tell(), None, info.filename
        info.CRC = info.compress_size = 0
        self._didModify = True
        self.fp.write(info.FileHeader(zip64))

    def _add(self, info: ZipInfo) -> None:
        """Record a member that has just been written."""
        self.start_dir = self.fp.tell()
        self.filelist.append(info)
        self.NameToInfo[info.filename] = info

    def _writer(self, info: ZipInfo, force_zip64: bool) -> MemberWriter:
        if force_zip64 and not self._allowZip64:
            raise ValueError("force_zip64 is True, but allowZip64 was False when opening the ZIP file.")
        self._check_writable()
        _methods.check(info.compress_type)
        compressor = _methods.compressor(info.compress_type, info.compress_level)
        info.flag_bits = _info.HAS_END_MARKER if info.compress_type == ZIP_LZMA else 0
        if not self._seekable:
            info.flag_bits |= _info.HAS_DESCRIPTOR
        info.external_attr = info.external_attr or 0o600 << 16
        zip64 = force_zip64 or info.file_size * 1.05 > ZIP64_LIMIT  # compression can make data a little longer
        self._write_header(info, zip64)
        self._shared.writing = True
        return MemberWriter(self, info, zip64, compressor)

    def write(
        self, filename: Any, arcname: Any = None, compress_type: int | None = None, compresslevel: int | None = None
    ) -> None:
        """Add a file, or a folder without what it holds."""
        self._check_writable()
        info = ZipInfo.from_file(filename, arcname, strict_timestamps=self._strict_timestamps)
        if info.is_dir():
            return self.mkdir(info)
        info.compress_type = self.compression if compress_type is None else compress_type
        info.compress_level = self.compresslevel if compresslevel is None else compresslevel
        with open(filename, "rb") as source, self.open(info, "w") as member:
            _copy(source, member)

    def writestr(
        self, zinfo_or_arcname: str | ZipInfo, data: Any, compress_type: int | None = None,
        compresslevel: int | None = None,
    ) -> None:
        """Add a member that holds data, in UTF-8 if that is text."""
        data = data.encode() if isinstance(data, str) else as_bytes(data)
        info = zinfo_or_arcname
        if not isinstance(info, ZipInfo):
            info = ZipInfo(info)._for_archive(self)
        with self._shared.lock:
            self._check_writable()
        if compress_type is not None:
            info.compress_type = compress_type
        if compresslevel is not None:
            info.compress_level = compresslevel
        info.file_size = len(data)
        with self._shared.lock, self.open(info, mode="w") as member:
            member.write(data)

    def mkdir(self, zinfo_or_directory_name: str | ZipInfo, mode: int = 0o777) -> None:
        info = zinfo_or_directory_name
        if isinstance(info, str):
            info = ZipInfo(info if info.endswith("/") else info + "/")
            info.external_attr = (0o40000 | mode & 0xFFFF) << 16 | 0x10
        elif not isinstance(info, ZipInfo):
            raise TypeError("Expected type str or ZipInfo")
        elif not info.is_dir():
            raise ValueError("The given ZipInfo does not describe a directory")
        self._check_writable()
        self._write_header(info, False)
        self._add(info)

    def extract(self, member: str | ZipInfo, path: Any = None, pwd: bytes | None = None) -> str:
        """Write a member under a folder, which its name cannot leave, and return its path."""
        return self._extract_member(member, os.getcwd() if path is None else os.fspath(path), pwd)

    def extractall(
        self, path: Any = None, members: Iterable[str | ZipInfo] | None = None, pwd: bytes | None = None
    ) -> None:
        folder = os.getcwd() if path is None else os.fspath(path)
        for member in self.namelist() if members is None else members:
            self._extract_member(member, folder, pwd)

    def _extract_member(self, member: str | ZipInfo, targetpath: str, pwd: bytes | None) -> str:
        info = member if isinstance(member, ZipInfo) else self.getinfo(member)
        parts = [part for part in info.filename.split("/") if part not in ("", ".", "..")]
        if not parts and not info.is_dir():
            raise ValueError("Empty filename.")
        path = os.path.normpath(os.path.join(targetpath, *parts))
        if (folder := os.path.dirname(path)) and not os.path.exists(folder):
            os.makedirs(folder, exist_ok=True)
        if info.is_dir():
            os.makedirs(path, exist_ok=True)
        else:
            with self.open(info, pwd=pwd) as source, open(path, "wb") as target:
                _copy(source, target)
        return path

    def close(self) -> None:
        """Write the directory, if anything has changed, and close the file."""
        if (file := self.fp) is None:
            return
        if self._shared.writing:
            raise ValueError(
                "Can't close the ZIP file while there is an open writing handle on it. "
                "Close the writing handle before closing the zip."
            )
        try:
            if self._didModify and self.mode != "r":
                if self._seekable:
                    file.seek(self.start_dir)
                _directory.write(file, self.filelist, file.tell(), self._comment, self._allowZip64)
                if self.mode == "a":
                    file.truncate()
                file.flush()
        finally:
            self.fp = None
            self._shared.release()


class PyZipFile(ZipFile):
    def __init__(
        self, file: Any, mode: str = "r", compression: int = ZIP_STORED, allowZip64: bool = True, optimize: int = -1
    ) -> None:
        super().__init__(file, mode, compression, allowZip64)

    def writepy(self, pathname: Any, basename: str = "", filterfunc: Any = None) -> None:
        raise NotImplementedError("coil does not offer PyZipFile.writepy, as it has no .pyc files; use write")
