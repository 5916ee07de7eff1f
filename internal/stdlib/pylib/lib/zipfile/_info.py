"""A member's description, and the two records that store it: before its data, and in the directory."""

import os
import time
import zipfile  # for ZIP64_LIMIT, which programs assign
from binascii import crc32
from struct import Struct, error, pack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA, ZIP_ZSTANDARD = 0, 8, 12, 14, 93
METHOD_NAMES = {
    0: "store", 1: "shrink", 2: "reduce", 3: "reduce", 4: "reduce", 5: "reduce", 6: "implode", 7: "tokenize",
    8: "deflate", 9: "deflate64", 10: "implode", 12: "bzip2", 14: "lzma", 18: "terse", 19: "lz77", 93: "zstd",
    97: "wavpack", 98: "ppmd",
}

# The bits of flag_bits.
ENCRYPTED, HAS_END_MARKER, HAS_DESCRIPTOR, PATCHED, STRONGLY_ENCRYPTED, UTF8_NAME = 1, 2, 8, 0x20, 0x40, 0x800

LOCAL_HEADER, LOCAL_MAGIC = Struct("<4s2B4H3L2H"), b"PK\3\4"
ENTRY, ENTRY_MAGIC = Struct("<4s4B4H3L5H2L"), b"PK\1\2"
SEE_ZIP64 = 0xFFFFFFFF  # in place of a number that is in the Zip64 field
_ZIP64_FIELD, _UNICODE_PATH_FIELD = 1, 0x7075
_EARLIEST = 1980, 1, 1, 0, 0, 0  # which a virtual clock may be before
_ZIP64_VERSION, _HIGHEST_VERSION = 45, 63
_METHOD_VERSIONS = {ZIP_BZIP2: 46, ZIP_LZMA: 63, ZIP_ZSTANDARD: 63}


class BadZipFile(Exception):
    __module__ = "zipfile"


class LargeZipFile(Exception):
    """An archive needs the Zip64 extensions, which were turned off."""

    __module__ = "zipfile"


def warn(message: str, stacklevel: int) -> None:
    import warnings

    warnings.warn(message, stacklevel=stacklevel + 1)


def _extra_fields(extra: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Yield the tag, stated size and data of each field."""
    at = 0
    while at + 4 <= len(extra):
        tag, size = unpack_from("<2H", extra, at)
        yield tag, size, extra[at + 4 : (at := at + 4 + size)]


def _without_zip64(extra: bytes) -> bytes:
    at = 0
    for tag, _, data in _extra_fields(extra):
        if tag == _ZIP64_FIELD:
            return extra[:at] + extra[at + 4 + len(data) :]
        at += 4 + len(data)
    return extra


def _zip64_field(numbers: list[int]) -> bytes:
    return pack(f"<2H{len(numbers)}Q", _ZIP64_FIELD, 8 * len(numbers), *numbers)


class ZipInfo:
    """What an archive records about one member."""

    __module__ = "zipfile"
    __slots__ = (
        "orig_filename", "filename", "date_time", "compress_type", "compress_level", "comment", "extra",
        "create_system", "create_version", "extract_version", "reserved", "flag_bits", "volume", "internal_attr",
        "external_attr", "header_offset", "CRC", "compress_size", "file_size", "_raw_time", "_end_offset",
    )
    header_offset: int
    CRC: int
    _raw_time: int

    def __init__(self, filename: str = "NoName", date_time: Any = (1980, 1, 1, 0, 0, 0)) -> None:
        if date_time[0] < 1980:
            raise ValueError("ZIP does not support timestamps before 1980")
        self.orig_filename = filename
        self.filename = filename.partition("\0")[0]
        self.date_time = date_time
        self.compress_type = ZIP_STORED
        self.compress_level: int | None = None
        self.comment = self.extra = b""
        self.create_system = 3  # Unix
        self.create_version = self.extract_version = 20
        self.reserved = self.flag_bits = self.volume = self.internal_attr = self.external_attr = 0
        self.compress_size = self.file_size = 0
        self._end_offset: int | None = None  # where the next member starts

    @property
    def _compresslevel(self) -> int | None:
        return self.compress_level

    @_compresslevel.setter
    def _compresslevel(self, level: int | None) -> None:
        self.compress_level = level

    def __repr__(self) -> str:
        from stat import filemode

        compressed, sized = self.compress_type != ZIP_STORED, not self.is_dir() or self.file_size
        mode, attributes = divmod(self.external_attr, 1 << 16)
        parts = (
            f"filename={self.filename!r}",
            compressed and f"compress_type={METHOD_NAMES.get(self.compress_type, self.compress_type)}",
            mode and f"filemode={filemode(mode)!r}",
            attributes and f"external_attr={attributes:#x}",
            sized and f"file_size={self.file_size}",
            (not self.is_dir() or self.compress_size) and (compressed or self.file_size != self.compress_size)
            and f"compress_size={self.compress_size}",
        )
        return f"<{type(self).__name__} {' '.join(str(part) for part in parts if part)}>"

    def is_dir(self) -> bool:
        return self.filename.endswith("/")

    @classmethod
    def from_file(cls, filename: Any, arcname: Any = None, *, strict_timestamps: bool = True) -> ZipInfo:
        """Describe a file or folder on disk."""
        status = os.stat(filename)
        is_dir = status.st_mode & 0o170000 == 0o040000
        when = time.localtime(status.st_mtime)[:6]
        if not strict_timestamps:
            when = min(max(when, _EARLIEST), (2107, 12, 31, 23, 59, 59))
        name = os.path.normpath(os.fspath(filename if arcname is None else arcname)).lstrip("/")
        info = cls(name + "/" if is_dir else name, when)
        info.external_attr = (status.st_mode & 0xFFFF) << 16 | (0x10 if is_dir else 0)
        info.file_size = 0 if is_dir else status.st_size
        return info

    def _for_archive(self, archive: Any) -> ZipInfo:
        """Take the time, compression and mode that writestr gives a member which is only named."""
        epoch = os.environ.get("SOURCE_DATE_EPOCH")
        self.date_time = max(time.localtime(int(epoch) if epoch else time.time())[:6], _EARLIEST)
        self.compress_type, self.compress_level = archive.compression, archive.compresslevel
        self.external_attr = 0o40775 << 16 | 0x10 if self.is_dir() else 0o600 << 16
        return self

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode(), self.flag_bits | (0 if self.filename.isascii() else UTF8_NAME)

    def _shared_fields(self, zip64: bool) -> tuple[bytes, tuple[int, ...]]:
        """Return the stored name, and the numbers from the version needed to the date."""
        version = max(_ZIP64_VERSION if zip64 else 0, _METHOD_VERSIONS.get(self.compress_type, 0))
        self.extract_version = max(self.extract_version, version)
        self.create_version = max(self.create_version, version)
        year, month, day, hour, minute, second = self.date_time[:6]
        name, flags = self._encodeFilenameFlags()
        clock, date = hour << 11 | minute << 5 | second // 2, year - 1980 << 9 | month << 5 | day
        return name, (self.extract_version, self.reserved, flags, self.compress_type, clock, date)

    def FileHeader(self, zip64: bool | None = None) -> bytes:
        """Return the record that goes before the member's data."""
        crc, *sizes = (0, 0, 0) if self.flag_bits & HAS_DESCRIPTOR else (self.CRC, self.compress_size, self.file_size)
        if zip64 is None:
            zip64 = max(sizes) > zipfile.ZIP64_LIMIT
        extra = self.extra
        if zip64:
            extra, sizes = _without_zip64(extra) + _zip64_field(sizes[::-1]), [SEE_ZIP64] * 2
        name, fields = self._shared_fields(zip64)
        return LOCAL_HEADER.pack(LOCAL_MAGIC, *fields, crc, *sizes, len(name), len(extra)) + name + extra


def directory_entry(info: ZipInfo) -> bytes:
    sizes, offset, extra, large = [info.compress_size, info.file_size], info.header_offset, info.extra, []
    if max(sizes) > zipfile.ZIP64_LIMIT:
        large, sizes = sizes[::-1], [SEE_ZIP64] * 2
    if offset > zipfile.ZIP64_LIMIT:
        large, offset = [*large, offset], SEE_ZIP64
    if large:
        extra = _zip64_field(large) + _without_zip64(extra)
    name, fields = info._shared_fields(bool(large))
    return ENTRY.pack(
        ENTRY_MAGIC, info.create_version, info.create_system, *fields, info.CRC, *sizes, len(name), len(extra),
        len(info.comment), 0, info.internal_attr, info.external_attr, offset,
    ) + name + extra + info.comment


def decode_name(name: bytes, flags: int, encoding: str | None) -> str:
    return name.decode("utf-8" if flags & UTF8_NAME or not encoding and name.isascii() else encoding or "cp437")


def read_entry(directory: bytes, at: int, encoding: str | None) -> tuple[ZipInfo, int]:
    """Return the member that the directory describes at that place, and where the next entry is."""
    if at + ENTRY.size > len(directory):
        raise BadZipFile("Truncated central directory")
    fields = ENTRY.unpack_from(directory, at)
    if fields[0] != ENTRY_MAGIC:
        raise BadZipFile("Bad magic number for central directory")
    name_end = at + ENTRY.size + fields[12]
    extra_end = name_end + fields[13]
    name = directory[at + ENTRY.size : name_end]
    info = ZipInfo(decode_name(name, fields[5], encoding))
    (
        _, info.create_version, info.create_system, info.extract_version, info.reserved, info.flag_bits,
        info.compress_type, clock, date, info.CRC, info.compress_size, info.file_size, _, _, comment_size,
        info.volume, info.internal_attr, info.external_attr, info.header_offset,
    ) = fields
    if info.extract_version > _HIGHEST_VERSION:
        raise NotImplementedError(f"zip file version {info.extract_version / 10:.1f}")
    info._raw_time = clock
    info.date_time = (date >> 9) + 1980, date >> 5 & 15, date & 31, clock >> 11, clock >> 5 & 63, (clock & 31) * 2
    info.extra, info.comment = directory[name_end:extra_end], directory[extra_end : extra_end + comment_size]
    for tag, size, data in _extra_fields(info.extra):
        if size > len(data):
            raise BadZipFile(f"Corrupt extra field {tag:04x} (size={size})")
        if tag == _ZIP64_FIELD:
            _apply_zip64(info, data)
        elif tag == _UNICODE_PATH_FIELD:
            _apply_unicode_path(info, data, name)
    return info, extra_end + comment_size


def _apply_zip64(info: ZipInfo, data: bytes) -> None:
    for field in "file_size", "compress_size", "header_offset":
        if getattr(info, field) == SEE_ZIP64:
            if len(data) < 8:
                raise BadZipFile(f"Corrupt zip64 extra field. {field.replace('_', ' ').capitalize()} not found.")
            setattr(info, field, int.from_bytes(data[:8], "little"))
            data = data[8:]


def _apply_unicode_path(info: ZipInfo, data: bytes, stored_name: bytes) -> None:
    """The field holds only if the stored name is still the one that it was written for."""
    try:
        if unpack_from("<BL", data) != (1, crc32(stored_name)):
            return
        if name := data[5:].decode():
            info.filename = name.partition("\0")[0]
        else:
            warn("Empty unicode path extra field (0x7075)", 2)
    except error as cause:
        raise BadZipFile("Corrupt unicode path extra field (0x7075)") from cause
    except UnicodeDecodeError as cause:
        raise BadZipFile("Corrupt unicode path extra field (0x7075): invalid utf-8 bytes") from cause
