"""The directory at the end of an archive, and the records after it that say where it is."""

import zipfile  # for its limits, which programs assign
from struct import Struct

from ._info import ENTRY_MAGIC, SEE_ZIP64, BadZipFile, LargeZipFile, ZipInfo, directory_entry, read_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_END, _END_MAGIC = Struct("<4s4H2LH"), b"PK\5\6"
_LOCATOR, _LOCATOR_MAGIC = Struct("<4sLQL"), b"PK\6\7"
_END64, _END64_MAGIC = Struct("<4sQ2H2L4Q"), b"PK\6\6"
_END64_UNCOUNTED = 12  # the bytes before those that the record's own size covers


def _read_at(file: Any, offset: int, size: int) -> bytes:
    if offset < 0:
        return b""
    file.seek(offset)
    return file.read(size)


def _locate(file: Any) -> tuple[int, int, int, bytes]:
    """Return the directory's start and size, the number of bytes that precede the archive, and the comment."""
    file.seek(0, 2)
    length = file.tell()
    tail = _read_at(file, length - _END.size, _END.size)
    at = 0
    if not (tail.startswith(_END_MAGIC) and tail.endswith(b"\0\0")):
        tail = _read_at(file, max(length - _END.size - 0xFFFF, 0), length)
        at = tail.rfind(_END_MAGIC)
    if at < 0 or len(tail) - at < _END.size:
        raise BadZipFile("File is not a zip file")
    *_, size, offset, comment_size = _END.unpack_from(tail, at)
    end = length - len(tail) + at
    locator = _read_at(file, end - _LOCATOR.size, _LOCATOR.size)
    if locator.startswith(_LOCATOR_MAGIC):
        end, size, offset = _locate_zip64(file, end - _LOCATOR.size, locator)
    return end - size, size, end - size - offset, tail[at + _END.size :][:comment_size]


def _locate_zip64(file: Any, locator_at: int, locator: bytes) -> tuple[int, int, int]:
    """Return where the directory really ends, and its stated size and offset."""
    _, disk, stated, disks = _LOCATOR.unpack(locator)
    if disk or disks > 1:
        raise BadZipFile("zipfiles that span multiple disks are not supported")
    latest = locator_at - _END64.size
    if stated > latest:
        raise BadZipFile("Corrupt zip64 end of central directory locator")
    for at in stated, latest:  # it is later than stated if something precedes the archive
        if (record := _read_at(file, at, _END64.size)).startswith(_END64_MAGIC):
            _, record_size, *_, size, offset = _END64.unpack(record)
            if offset + size != stated or at + _END64_UNCOUNTED + record_size != locator_at:
                raise BadZipFile("Corrupt zip64 end of central directory record")
            return at, size, offset
    raise BadZipFile("Zip64 end of central directory record not found")


def has_directory(file: Any) -> bool:
    try:
        start, size, *_ = _locate(file)
        return size == 0 or _read_at(file, start, 4) == ENTRY_MAGIC
    except (OSError, BadZipFile):
        return False


def read(file: Any, encoding: str | None) -> tuple[list[ZipInfo], int, bytes]:
    """Return the members, where the directory starts, and the comment."""
    try:
        start, size, shift, comment = _locate(file)
    except OSError:
        raise BadZipFile("File is not a zip file") from None
    if start < 0:
        raise BadZipFile("Bad offset for central directory")
    directory, at, members = _read_at(file, start, size), 0, []
    while at < size:
        info, at = read_entry(directory, at, encoding)
        info.header_offset += shift
        members.append(info)
    end = start
    for info in reversed(sorted(members, key=lambda info: info.header_offset)):
        info._end_offset, end = end, info.header_offset
    return members, start, comment


def write(file: Any, members: list[ZipInfo], start: int, comment: bytes, allow_zip64: bool) -> None:
    directory = b"".join(map(directory_entry, members))
    count, size, ending = len(members), len(directory), b""
    for what, number, limit in (
        ("Files count", count, zipfile.ZIP_FILECOUNT_LIMIT),
        ("Central directory offset", start, zipfile.ZIP64_LIMIT),
        ("Central directory size", size, zipfile.ZIP64_LIMIT),
    ):
        if number > limit:
            if not allow_zip64:
                raise LargeZipFile(f"{what} would require ZIP64 extensions")
            ending = _END64.pack(_END64_MAGIC, _END64.size - _END64_UNCOUNTED, 45, 45, 0, 0, count, count, size, start)
            ending += _LOCATOR.pack(_LOCATOR_MAGIC, 0, start + size, 1)
    count = min(count, 0xFFFF)
    ending += _END.pack(_END_MAGIC, 0, 0, count, count, min(size, SEE_ZIP64), min(start, SEE_ZIP64), len(comment))
    file.write(directory + ending + comment)
