"""Reading the headers of a member: its own, and those before it that add long names or pax records."""

from struct import Struct, unpack

from ._base import (
    AREGTYPE,
    BLOCKSIZE,
    DIRTYPE,
    GNU_TYPES,
    GNUTYPE_LONGLINK,
    GNUTYPE_LONGNAME,
    GNUTYPE_SPARSE,
    NUL,
    SOLARIS_XHDTYPE,
    SUPPORTED_TYPES,
    XGLTYPE,
    XHDTYPE,
    EmptyHeaderError,
    EOFHeaderError,
    HeaderError,
    InvalidHeaderError,
    SubsequentHeaderError,
    TruncatedHeaderError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_HEADER = Struct("100s8s8s8s12s12s8sc100s8x32s32s8s8s155s12x")
_PAX_NUMBERS = {"mtime": float, "uid": int, "gid": int, "size": int}
_PAX_NAMES = "path", "linkpath", "uname", "gname"
_LARGEST_READ = 1 << 20  # a stated size is believed only as far as the data comes


def number(field: bytes) -> int:
    if field[0] in (0x80, 0xFF):
        return int.from_bytes(field, signed=True) if field[0] == 0xFF else int.from_bytes(field[1:])
    try:
        return int(field.partition(NUL)[0].strip() or b"0", 8)
    except ValueError:
        raise InvalidHeaderError("invalid header") from None


def padded(size: int) -> int:
    if size < 0:
        raise InvalidHeaderError("invalid offset")
    return size + -size % BLOCKSIZE


def parse_block(cls: Any, block: bytes, encoding: str, errors: str, whole_name: bool = True) -> Any:
    if not block:
        raise EmptyHeaderError("empty header")
    if len(block) != BLOCKSIZE:
        raise TruncatedHeaderError("truncated header")
    if block.count(NUL) == BLOCKSIZE:
        raise EOFHeaderError("end of file header")
    name, *numbers, type, link, user, group, major, minor, prefix = _HEADER.unpack(block)
    info = cls()
    info.chksum = number(numbers[-1])
    summed = block[:148] + b" " * 8 + block[156:]
    if info.chksum != sum(summed) and info.chksum != sum(unpack("512b", summed)):  # some tars add signed bytes
        raise InvalidHeaderError("bad checksum")
    info.mode, info.uid, info.gid, info.size, info.mtime = map(number, numbers[:-1])
    info.devmajor, info.devminor = number(major), number(minor)
    texts = name, link, user, group, b"" if type in GNU_TYPES else prefix
    name, info.linkname, info.uname, info.gname, prefix = [t.partition(NUL)[0].decode(encoding, errors) for t in texts]
    info.type = DIRTYPE if whole_name and type == AREGTYPE and name.endswith("/") else type
    if info.isdir():
        name = name.rstrip("/")
    info.name = f"{prefix}/{name}" if prefix else name
    return info


def _payload(file: Any, size: int) -> bytes:
    pieces, size = [], padded(size)
    while size and (piece := file.read(min(size, _LARGEST_READ))):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


def read_member(cls: Any, archive: Any) -> Any:
    """Read from where the archive's file is, and move archive.offset to the next member."""
    file, start = archive.fileobj, archive.fileobj.tell()
    additions: list[tuple[bytes, Any]] = []
    while True:
        try:
            block = file.read(BLOCKSIZE)
            info = parse_block(cls, block, archive.encoding, archive.errors, not additions)
        except HeaderError as error:
            if file.tell() - len(block) == start:
                raise
            raise SubsequentHeaderError(str(error)) from None
        if info.type in (GNUTYPE_LONGNAME, GNUTYPE_LONGLINK):
            text = _payload(file, info.size).partition(NUL)[0]
            additions.append((info.type, text.decode(archive.encoding, archive.errors)))
        elif info.type in (XHDTYPE, SOLARIS_XHDTYPE, XGLTYPE):
            records = _decode_records(_payload(file, info.size), archive)
            if info.type == XGLTYPE:
                archive.pax_headers.update(records)
            else:
                additions.append((XHDTYPE, records))
        else:
            break
    info.offset = start if additions else file.tell() - BLOCKSIZE
    if info.type == GNUTYPE_SPARSE:
        info.sparse = _old_sparse_map(block, file)
    info.offset_data = data_start = file.tell()
    stored = info.size
    if info.type == GNUTYPE_SPARSE:
        info.size = number(block[483:495])
    _apply_records(info, archive.pax_headers)
    for type, addition in reversed(additions):
        if type == XHDTYPE:
            _apply_records(info, pax := archive.pax_headers | dict(addition))
            _apply_sparse_records(info, addition, file)
            stored = _pax_number("size", pax["size"]) if "size" in pax else stored
        elif type == GNUTYPE_LONGLINK:
            info.linkname = addition
        else:
            info.name = addition
    if info.isdir():
        info.name = info.name.rstrip("/")
    archive.offset = data_start + (padded(stored) if info.isreg() or info.type not in SUPPORTED_TYPES else 0)
    return info


def _raw_records(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """A record is its length, a space, key=value and a newline."""
    at = 0
    while at < len(data) and data[at]:
        digits = data[at : at + 21].partition(b" ")[0]
        end = at + int(digits) if digits.isdigit() else 0
        key, equals, value = data[at + len(digits) + 1 : max(end - 1, 0)].partition(b"=")
        if not key or not equals or data[end - 1 : end] != b"\n":
            raise InvalidHeaderError("invalid header")
        yield key, value
        at = end


def _decode_records(data: bytes, archive: Any) -> list[tuple[str, str]]:
    def decode(text: bytes, encoding: str, fallback: str) -> str:
        try:
            return text.decode(encoding)
        except UnicodeDecodeError:
            return text.decode(fallback, archive.errors)

    raw, records = list(_raw_records(data)), []
    names = archive.encoding if (b"hdrcharset", b"BINARY") in raw else "utf-8"
    for raw_key, value in raw:
        key = decode(raw_key, "utf-8", "utf-8")
        encodings = (names, archive.encoding) if key in _PAX_NAMES else ("utf-8", "utf-8")
        records.append((key, decode(value, *encodings)))
    return records


def _pax_number(key: str, text: str) -> Any:
    try:
        return _PAX_NUMBERS[key](text)
    except ValueError:
        return 0


def _apply_records(info: Any, records: dict[str, str]) -> None:
    for key, text in records.items():
        if key in _PAX_NUMBERS:
            setattr(info, key, _pax_number(key, text))
        elif key in _PAX_NAMES:
            setattr(info, key, text.rstrip("/") if key == "path" else text)
    info.name = records.get("GNU.sparse.name", info.name)
    info.pax_headers = dict(records)


def _old_sparse_map(block: bytes, file: Any) -> list[tuple[int, int]]:
    """The header has room for four extents, then a flag for a further block of them."""
    area = block[386:483]
    extents = [(number(area[i : i + 12]), number(area[i + 12 : i + 24])) for i in range(0, 96, 24)]
    while area[-1]:
        if len(area := file.read(BLOCKSIZE)[:505]) < 505:
            raise TruncatedHeaderError("truncated header")
        more = [(number(area[i : i + 12]), number(area[i + 12 : i + 24])) for i in range(0, 504, 24)]
        extents += filter(all, more)
    return extents


def _apply_sparse_records(info: Any, records: list[tuple[str, str]], file: Any) -> None:
    """GNU tar has put the extents in repeated records, in one record, and in lines before the data."""
    pax, texts = info.pax_headers, []
    try:
        if "GNU.sparse.map" in pax:
            texts = pax["GNU.sparse.map"].split(",")
        elif "GNU.sparse.size" in pax:
            texts = [text for key, text in records if key in ("GNU.sparse.offset", "GNU.sparse.numbytes")]
        elif (pax.get("GNU.sparse.major"), pax.get("GNU.sparse.minor")) == ("1", "0"):
            partial = b""
            while not texts or len(texts) <= 2 * int(texts[0]):
                if not (block := file.read(BLOCKSIZE)):
                    raise TruncatedHeaderError("truncated header")
                *lines, partial = (partial + block).split(b"\n")
                texts += lines
            texts, info.offset_data = texts[1 : 2 * int(texts[0]) + 1], file.tell()
        else:
            return
        info.sparse = list(zip(map(int, texts[::2]), map(int, texts[1::2])))
        info.size = int(pax.get("GNU.sparse.realsize") or pax.get("GNU.sparse.size") or info.size)
    except ValueError:
        raise InvalidHeaderError("invalid header") from None
