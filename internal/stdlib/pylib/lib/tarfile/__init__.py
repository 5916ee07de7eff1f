"""Reading and writing tar archives: ustar, GNU and pax, plain or compressed."""

import builtins
import os
import stat
import sys

from . import _base, _streams
from ._base import *  # noqa: F403
from ._base import (
    BLOCKSIZE,
    NUL,
    PAX_FORMAT,
    RECORDSIZE,
    CompressionError,
    HeaderError,
    ReadError,
    StreamError,
    TarError,
)
from ._extracting import Extractor
from ._info import TarInfo, data_filter, fully_trusted_filter, tar_filter
from ._streams import ExFileObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = [  # noqa: F405
    "DEFAULT_FORMAT", "ENCODING", "GNU_FORMAT", "PAX_FORMAT", "USTAR_FORMAT", "AbsoluteLinkError", "AbsolutePathError",
    "CompressionError", "ExtractError", "FilterError", "HeaderError", "LinkFallbackError",
    "LinkOutsideDestinationError", "OutsideDestinationError", "ReadError", "SpecialFileError", "StreamError",
    "TarError", "TarFile", "TarInfo", "data_filter", "fully_trusted_filter", "is_tarfile", "open", "tar_filter",
]

_TYPES_ON_DISK = {
    stat.S_IFREG: _base.REGTYPE, stat.S_IFDIR: _base.DIRTYPE, stat.S_IFLNK: _base.SYMTYPE,
    stat.S_IFIFO: _base.FIFOTYPE, stat.S_IFCHR: _base.CHRTYPE, stat.S_IFBLK: _base.BLKTYPE,
}
_DISK_TYPES = {kind: bits for bits, kind in _TYPES_ON_DISK.items()}
_FORMAT_NAMES = {"gz": "a gzip", "bz2": "a bzip2", "xz": "an lzma"}


class TarFile(Extractor):
    """An uncompressed archive, open to read (r), write (w), create (x) or append to (a). See also open."""

    debug: int | None = 0
    dereference: bool | None = False
    ignore_zeros: bool | None = False
    format = _base.DEFAULT_FORMAT
    encoding = _base.ENCODING
    tarinfo = TarInfo
    fileobject = ExFileObject
    OPEN_METH = {"tar": "taropen", "gz": "gzopen", "bz2": "bz2open", "xz": "xzopen", "zst": "zstopen"}

    def __init__(
        self, name: Any = None, mode: str = "r", fileobj: Any = None, format: int | None = None, tarinfo: Any = None,
        dereference: bool | None = None, ignore_zeros: bool | None = None, encoding: str | None = None,
        errors: str = "surrogateescape", pax_headers: dict[str, str] | None = None, debug: int | None = None,
        errorlevel: int | None = None, copybufsize: int | None = None, stream: bool = False,
    ) -> None:
        if mode not in ("r", "a", "w", "x"):
            raise ValueError("mode must be 'r', 'a', 'w' or 'x'")
        self._extfileobj = fileobj is not None
        if fileobj is None:
            mode = "w" if mode == "a" and not os.path.exists(name) else mode
            fileobj = builtins.open(name, "r+b" if mode == "a" else mode + "b")
        elif name is None and isinstance(getattr(fileobj, "name", None), (str, bytes)):
            name = fileobj.name
        self.name = os.path.abspath(name) if name else None
        self.mode, self.fileobj = mode, fileobj
        self.errors, self.copybufsize, self.stream = errors, copybufsize, stream
        for option, value in dict(
            format=format, tarinfo=tarinfo, dereference=dereference, ignore_zeros=ignore_zeros, encoding=encoding,
            debug=debug, errorlevel=errorlevel,
        ).items():
            if value is not None:
                setattr(self, option, value)
        self.pax_headers = pax_headers if pax_headers is not None and self.format == PAX_FORMAT else {}
        self.closed = self._loaded = False
        self.members: list[TarInfo] = []
        self.firstmember: TarInfo | None = None
        self.inodes: dict[tuple[int, int], str] = {}  # of the files added so far, to find hard links
        try:
            self.offset = fileobj.tell()
            self._begin()
        except BaseException:
            self._abandon()
            raise

    def _begin(self) -> None:
        if self.mode == "r":
            self.firstmember = self.next()
            return
        while self.mode == "a":
            self.fileobj.seek(self.offset)
            try:
                self.members.append(self.tarinfo.fromtarfile(self))
            except _base.EOFHeaderError:
                self.fileobj.seek(self.offset)
                break
            except HeaderError as error:
                raise ReadError(str(error)) from None
        self._loaded = True
        if self.pax_headers:
            self._write(self.tarinfo.create_pax_global_header(dict(self.pax_headers)))

    @classmethod
    def open(
        cls, name: Any = None, mode: str = "r", fileobj: Any = None, bufsize: int = RECORDSIZE, **kwargs: Any
    ) -> Any:
        """The mode is a letter, then a compression after ':', or after '|' for a file that cannot seek."""
        if not name and not fileobj:
            raise ValueError("nothing to open")
        if mode in ("r", "r:*"):
            return cls._open_any(name, fileobj, kwargs)
        if ":" in mode or mode in ("a", "w", "x"):
            mode, _, kind = mode.partition(":")
            if (kind or "tar") not in cls.OPEN_METH:
                raise CompressionError(f"unknown compression type {kind!r}")
            return getattr(cls, cls.OPEN_METH[kind or "tar"])(name, mode or "r", fileobj, **kwargs)
        if "|" not in mode:
            raise ValueError("undiscernible mode")
        mode, _, kind = mode.partition("|")
        if (mode := mode or "r") not in ("r", "w"):
            raise ValueError("mode must be 'r' or 'w'")
        if "compresslevel" in kwargs and kind not in ("gz", "bz2"):
            raise ValueError("compresslevel is only valid for w|gz and w|bz2 modes")
        if "preset" in kwargs and kind != "xz":
            raise ValueError("preset is only valid for w|xz mode")
        level = kwargs.pop("preset" if kind == "xz" else "compresslevel", None)
        return cls._owning(_streams.Stream(name, mode, kind or "tar", fileobj, bufsize, level), name, mode, kwargs)

    @classmethod
    def _open_any(cls, name: Any, file: Any, options: dict[str, Any]) -> TarFile:
        report = "file could not be opened successfully:"
        for kind in sorted(cls.OPEN_METH, key=lambda kind: kind == "tar"):
            start = None if file is None else file.tell()
            try:
                return getattr(cls, cls.OPEN_METH[kind])(name, "r", file, **options)
            except (ReadError, CompressionError) as error:
                report += f"\n- method {kind}: {error!r}"
            if file is not None:
                file.seek(start)
        raise ReadError(report)

    @classmethod
    def _owning(cls, file: Any, name: Any, mode: str, options: dict[str, Any]) -> TarFile:
        try:
            archive = cls.taropen(name, mode, file, **options)
        except BaseException:
            file.close()
            raise
        archive._extfileobj = False
        return archive

    @classmethod
    def _open_compressed(cls, kind: str, name: Any, mode: str, file: Any, level: Any, options: Any) -> TarFile:
        if mode not in ("r", "w", "x"):
            raise ValueError("mode must be 'r', 'w' or 'x'")
        data, invalid = _streams.compressed(kind, name, mode, file, level)
        errors: Any = (EOFError, *invalid) if mode == "r" else ()
        try:
            return cls._owning(data, name, mode, options)
        except errors as error:
            raise ReadError(f"not {_FORMAT_NAMES[kind]} file") from error

    @classmethod
    def taropen(cls, name: Any, mode: str = "r", fileobj: Any = None, **kwargs: Any) -> TarFile:
        return cls(name, mode, fileobj, **kwargs)

    @classmethod
    def gzopen(cls, name: Any, mode: str = "r", fileobj: Any = None, compresslevel: int = 9, **kwargs: Any) -> Any:
        return cls._open_compressed("gz", name, mode, fileobj, compresslevel, kwargs)

    @classmethod
    def bz2open(cls, name: Any, mode: str = "r", fileobj: Any = None, compresslevel: int = 9, **kwargs: Any) -> Any:
        return cls._open_compressed("bz2", name, mode, fileobj, compresslevel, kwargs)

    @classmethod
    def xzopen(cls, name: Any, mode: str = "r", fileobj: Any = None, preset: int | None = None, **kwargs: Any) -> Any:
        return cls._open_compressed("xz", name, mode, fileobj, preset, kwargs)

    @classmethod
    def zstopen(cls, name: Any, mode: str = "r", fileobj: Any = None, level: int | None = None, **kwargs: Any) -> Any:
        return cls._open_compressed("zst", name, mode, fileobj, level, kwargs)

    def _check(self, modes: str = "rawx") -> None:
        if self.closed:
            raise OSError(f"{type(self).__name__} is closed")
        if self.mode not in modes:
            raise OSError(f"bad operation for mode {self.mode!r}")

    def _log(self, level: int, message: str) -> None:
        if level <= (self.debug or 0):
            print(message, file=sys.stderr)

    def _abandon(self) -> None:
        self.closed = True
        if not self._extfileobj:
            self.fileobj.close()

    def close(self) -> None:
        """End an archive that is being written with two empty blocks and a full record, and close the file."""
        if self.closed:
            return
        try:
            if self.mode != "r":
                self._write(bytes(2 * BLOCKSIZE + -(self.offset + 2 * BLOCKSIZE) % RECORDSIZE))
        finally:
            self._abandon()

    def __enter__(self) -> TarFile:
        self._check()
        return self

    def __exit__(self, type: object, value: object, traceback: object) -> None:
        if type is None:
            self.close()
        else:
            self._abandon()

    def next(self) -> TarInfo | None:
        """Read the next member's headers. Return None at the end."""
        self._check("ra")
        if self.firstmember is not None:
            first, self.firstmember = self.firstmember, None
            return first
        if self.offset != self.fileobj.tell():
            if self.offset == 0:
                return None
            self.fileobj.seek(self.offset - 1)
            if not self.fileobj.read(1):
                raise ReadError("unexpected end of data")
        if (info := self._read_header()) is None:
            self._loaded = True
        elif not self.stream:
            self.members.append(info)
        return info

    def _read_header(self) -> TarInfo | None:
        while True:
            try:
                return self.tarinfo.fromtarfile(self)
            except HeaderError as error:
                if self.ignore_zeros and isinstance(error, (_base.EOFHeaderError, _base.InvalidHeaderError)):
                    self._log(2, f"0x{self.offset:X}: {error}")
                    self.offset += BLOCKSIZE
                    continue
                is_first = self.offset == 0 and not isinstance(error, _base.EOFHeaderError)
                if is_first or isinstance(error, _base.SubsequentHeaderError):
                    raise ReadError("empty file" if isinstance(error, _base.EmptyHeaderError) else str(error)) from None
                return None
            except Exception as error:
                if type(error).__module__ == "zlib":
                    raise ReadError(f"zlib error: {error}") from None
                raise

    def __iter__(self) -> Iterator[TarInfo]:
        position = 0
        while True:
            if self.firstmember is None and position < len(self.members):
                yield self.members[position]
            elif not self._loaded and (info := self.next()) is not None:
                yield info
            else:
                return
            position += 1

    def getmembers(self) -> list[TarInfo]:
        self._check()
        while not self._loaded and not self.stream:
            self.next()
        return self.members

    def getnames(self) -> list[str]:
        return [info.name for info in self.getmembers()]

    def getmember(self, name: str) -> TarInfo:
        """Return the last member of that name."""
        wanted = name.rstrip("/")
        for info in reversed(self.getmembers()):
            if info.name == wanted:
                return info
        raise KeyError(f"filename {name!r} not found")

    def _follow_links(self, info: TarInfo) -> Iterator[TarInfo]:
        """Yield each member that a link leads to, up to one that is no link. A hard link leads to an earlier member."""
        seen = set()
        while info.issym() or info.islnk():
            name = os.path.normpath(os.path.join(os.path.dirname(info.name) if info.issym() else "", info.linkname))
            candidates = (m for m in reversed(self.getmembers()) if info.issym() or m.offset < info.offset)
            found = next((m for m in candidates if os.path.normpath(m.name) == name), None)
            if found is None or found in seen:
                raise KeyError(f"linkname {name!r} not found")
            seen.add(info := found)
            yield info

    def extractfile(self, member: str | TarInfo) -> Any:
        """Return a file that reads a member's data, or None if it has none."""
        self._check("r")
        info = self.getmember(member) if isinstance(member, str) else member
        if info.issym() or info.islnk():
            if isinstance(self.fileobj, _streams.Stream):
                raise StreamError("cannot extract (sym)link as file object")
            *_, info = self._follow_links(info)
        return self.fileobject(self, info) if info.isreg() or info.type not in _base.SUPPORTED_TYPES else None

    def list(self, verbose: bool = True, *, members: Iterable[TarInfo] | None = None) -> None:
        self._check()
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        for info in self if members is None else members:
            line = _long_listing(info) if verbose else info.name + "/" * info.isdir()
            print(line.encode(encoding, "backslashreplace").decode(encoding), "")

    def gettarinfo(self, name: Any = None, arcname: Any = None, fileobj: Any = None) -> TarInfo | None:
        """Describe a path or an open file. Return None for a kind of file that tar cannot hold."""
        self._check("awx")
        if fileobj is None:
            status = os.stat(name) if self.dereference else os.lstat(name)
        else:
            name, status = fileobj.name, os.fstat(fileobj.fileno())
        if (kind := _TYPES_ON_DISK.get(stat.S_IFMT(status.st_mode))) is None:
            return None
        info = self.tarinfo()
        info.name, info.type = os.fspath(name if arcname is None else arcname).lstrip("/"), kind
        info.mode, info.uid, info.gid, info.mtime = status.st_mode, status.st_uid, status.st_gid, status.st_mtime
        if info.issym():
            info.linkname = os.readlink(name)
        elif info.isreg() and status.st_ino and status.st_nlink > 1 and not self.dereference:
            if (first := self.inodes.setdefault((status.st_ino, status.st_dev), info.name)) != info.name:
                info.type, info.linkname = _base.LNKTYPE, first
        if info.isreg():
            info.size = status.st_size
        return info

    def add(self, name: Any, arcname: Any = None, recursive: bool = True, *, filter: Any = None) -> None:
        """Add a path, and all that is under it. filter changes each TarInfo, or leaves it out by returning None."""
        self._check("awx")
        arcname = name if arcname is None else arcname
        if os.path.abspath(name) == self.name:
            return self._log(2, f"tarfile: Skipped {name!r}")
        self._log(1, name)
        if (info := self.gettarinfo(name, arcname)) is None:
            return self._log(1, f"tarfile: Unsupported type {name!r}")
        if filter is not None and (info := filter(info)) is None:
            return self._log(2, f"tarfile: Excluded {name!r}")
        if info.isreg():
            with builtins.open(name, "rb") as file:
                return self.addfile(info, file)
        self.addfile(info)
        for child in sorted(os.listdir(name)) if recursive and info.isdir() else ():
            self.add(os.path.join(name, child), os.path.join(arcname, child), recursive, filter=filter)

    def _write(self, data: bytes) -> None:
        self.fileobj.write(data)
        self.offset += len(data)

    def addfile(self, tarinfo: TarInfo, fileobj: Any = None) -> None:
        """Add a member, with tarinfo.size bytes from fileobj."""
        self._check("awx")
        if fileobj is None and tarinfo.isreg() and tarinfo.size:
            raise ValueError("fileobj not provided for non zero-size regular file")
        info = tarinfo.replace(deep=False)
        info.offset = self.offset
        self._write(info.tobuf(self.format, self.encoding, self.errors))
        info.offset_data = self.offset
        if fileobj is not None:
            _streams.copy_data(fileobj, self.fileobj, info.size, OSError, self.copybufsize)
            self.offset += info.size
            self._write(NUL * (-info.size % BLOCKSIZE))
        self.members.append(info)


def _long_listing(info: TarInfo) -> str:
    import time

    mode = "?" * 10 if info.mode is None else stat.filemode(_DISK_TYPES.get(info.type, 0) | info.mode)
    size = f"{info.devmajor},{info.devminor}" if info.ischr() or info.isblk() else info.size
    when = "????-??-?? ??:??:??"
    if info.mtime is not None:
        when = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*time.localtime(info.mtime))
    link = f" -> {info.linkname}" if info.issym() else f" link to {info.linkname}" if info.islnk() else ""
    owner = f"{info.uname or info.uid}/{info.gname or info.gid}"
    return f"{mode} {owner} {size:>10} {when} {info.name}{'/' * info.isdir()}{link}"


open = TarFile.open


def is_tarfile(name: Any) -> bool:
    """Report whether a path or a file holds a tar archive."""
    position = name.tell() if hasattr(name, "read") else None
    try:
        (open(name) if position is None else open(fileobj=name)).close()
    except TarError:
        return False
    if position is not None:
        name.seek(position)
    return True
