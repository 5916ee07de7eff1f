"""Making the headers of a member. Each format has its own way to store what does not fit in ustar's fields."""

from ._base import (
    BLKTYPE,
    BLOCKSIZE,
    CHRTYPE,
    GNU_MAGIC,
    GNUTYPE_LONGLINK,
    GNUTYPE_LONGNAME,
    LENGTH_LINK,
    LENGTH_NAME,
    LENGTH_PREFIX,
    NUL,
    POSIX_MAGIC,
    XHDTYPE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NUMBER_SIZES = {"mode": 8, "uid": 8, "gid": 8, "size": 12, "mtime": 12}


def number_field(n: float, size: int, gnu: bool) -> bytes:
    """Write octal digits or, in GNU's format, base 256 after a byte that says so."""
    if 0 <= (n := int(n)) < 8 ** (size - 1):
        return b"%0*o\0" % (size - 1, n)
    if gnu and -(256 ** (size - 1)) <= n < 256 ** (size - 1):
        return (n if n < 0 else n - (128 << 8 * size - 8)).to_bytes(size, signed=True)
    raise ValueError("overflow in number field")


def _block(info: dict[str, Any], magic: bytes, encoding: str, errors: str) -> bytes:
    gnu, is_device = magic == GNU_MAGIC, info["type"] in (CHRTYPE, BLKTYPE)

    def text(name: str, size: int) -> bytes:
        return info.get(name, "").encode(encoding, errors)[:size].ljust(size, NUL)

    before = text("name", LENGTH_NAME)
    before += b"".join([number_field(info.get(name, 0), size, gnu) for name, size in _NUMBER_SIZES.items()])
    after = info["type"] + text("linkname", LENGTH_LINK) + magic + text("uname", 32) + text("gname", 32)
    after += number_field(info["devmajor"], 8, gnu) + number_field(info["devminor"], 8, gnu) if is_device else bytes(16)
    after += text("prefix", LENGTH_PREFIX)
    checksum = sum(before) + sum(after) + 8 * ord(" ")
    return (before + b"%06o\0 " % checksum + after).ljust(BLOCKSIZE, NUL)


def _pseudo_member(name: str, type: bytes, magic: bytes, data: bytes) -> bytes:
    header = _block({"name": name, "type": type, "size": len(data)}, magic, "ascii", "strict")
    return header + data + bytes(-len(data) % BLOCKSIZE)


def ustar_header(info: dict[str, Any], encoding: str, errors: str) -> bytes:
    def fits(text: str, size: int) -> bool:
        return len(text.encode(encoding, errors)) <= size

    if not fits(info["linkname"], LENGTH_LINK):
        raise ValueError("linkname is too long")
    if not fits(name := info["name"], LENGTH_NAME):
        cuts = ((name[:i], name[i + 1 :]) for i, char in enumerate(name[: LENGTH_PREFIX + 1]) if char == "/")
        for prefix, rest in cuts:
            if fits(prefix, LENGTH_PREFIX) and fits(rest, LENGTH_NAME):
                info = info | {"prefix": prefix, "name": rest}
                break
        else:
            raise ValueError("name is too long")
    return _block(info, POSIX_MAGIC, encoding, errors)


def gnu_header(info: dict[str, Any], encoding: str, errors: str) -> bytes:
    header = b""
    for field, type in ("linkname", GNUTYPE_LONGLINK), ("name", GNUTYPE_LONGNAME):
        if len(text := info[field].encode(encoding, errors)) > LENGTH_NAME:
            header += _pseudo_member("././@LongLink", type, GNU_MAGIC, text + NUL)
    return header + _block(info, GNU_MAGIC, encoding, errors)


def pax_header(info: dict[str, Any], records: dict[str, str], encoding: str) -> bytes:
    info, records = dict(info), dict(records)
    for field, key, size in ("name", "path", 100), ("linkname", "linkpath", 100), ("uname", "", 32), ("gname", "", 32):
        if not info[field].isascii() or len(info[field]) > size:
            records.setdefault(key or field, info[field])
    for field in "uid", "gid", "size", "mtime":
        number = info[field]
        fits = 0 <= round(number) < 8 ** (_NUMBER_SIZES[field] - 1)
        if not fits or isinstance(number, float):
            records.setdefault(field, str(number))
        info[field] = round(number) if fits else 0
    return (pax_records(records, XHDTYPE, encoding) if records else b"") + _block(info, POSIX_MAGIC, "ascii", "replace")


def pax_records(records: dict[str, str], type: bytes, encoding: str) -> bytes:
    """Values are UTF-8, unless one holds bytes that could not be decoded."""
    try:
        encoded = [(key, value.encode()) for key, value in records.items()]
    except UnicodeEncodeError:
        encoded = [("hdrcharset", b"BINARY")]
        encoded += [(key, value.encode(encoding, "surrogateescape")) for key, value in records.items()]
    data = b""
    for key, value in encoded:
        line = b" %s=%s\n" % (key.encode(), value)
        digits = len(str(len(line) + len(str(len(line)))))  # the length counts its own digits
        data += b"%d" % (len(line) + digits) + line
    return _pseudo_member("././@PaxHeader", type, POSIX_MAGIC, data)
