"""A member's description, and the filters that adjust or refuse one before it is extracted."""

import os

from . import _base, _reading, _writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIELDS = "name mode uid gid size mtime chksum type linkname uname gname devmajor devminor".split()
_KEEP: Any = object()


class TarInfo:
    """What an archive records about one member. In extracting, metadata that is None is not set."""

    __module__ = "tarfile"
    __slots__ = (*_FIELDS, "offset", "offset_data", "sparse", "pax_headers")

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.mode: Any = 0o644
        self.uid: Any = 0
        self.gid: Any = 0
        self.mtime: Any = 0
        self.size = self.chksum = self.devmajor = self.devminor = self.offset = self.offset_data = 0
        self.type = _base.REGTYPE
        self.linkname = self.uname = self.gname = ""
        self.sparse: list[tuple[int, int]] | None = None  # where the parts that are not holes start, and their sizes
        self.pax_headers: dict[str, str] = {}

    path = property(lambda self: self.name, lambda self, name: setattr(self, "name", name))
    linkpath = property(lambda self: self.linkname, lambda self, name: setattr(self, "linkname", name))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} at {id(self):#x}>"

    def replace(
        self, *, name: str = _KEEP, mtime: float | None = _KEEP, mode: int | None = _KEEP, linkname: str = _KEEP,
        uid: int | None = _KEEP, gid: int | None = _KEEP, uname: str | None = _KEEP, gname: str | None = _KEEP,
        deep: bool = True,
    ) -> TarInfo:
        import copy

        twin = copy.deepcopy(self) if deep else copy.copy(self)
        given = dict(name=name, mtime=mtime, mode=mode, linkname=linkname, uid=uid, gid=gid, uname=uname, gname=gname)
        for field, value in given.items():
            if value is not _KEEP:
                setattr(twin, field, value)
        return twin

    def get_info(self) -> dict[str, Any]:
        info = {field: getattr(self, field) for field in _FIELDS}
        if self.mode is not None:
            info["mode"] &= 0o7777
        if self.isdir() and not self.name.endswith("/"):
            info["name"] += "/"
        return info

    def tobuf(
        self, format: int = _base.DEFAULT_FORMAT, encoding: str = _base.ENCODING, errors: str = "surrogateescape"
    ) -> bytes:
        """Return the blocks that go before the member's data."""
        info = self.get_info()
        for field, value in info.items():
            if value is None:
                raise ValueError(f"{field} may not be None")
        if format == _base.USTAR_FORMAT:
            return self.create_ustar_header(info, encoding, errors)
        if format == _base.GNU_FORMAT:
            return self.create_gnu_header(info, encoding, errors)
        if format == _base.PAX_FORMAT:
            return self.create_pax_header(info, encoding)
        raise ValueError("invalid format")

    create_ustar_header = staticmethod(_writing.ustar_header)
    create_gnu_header = staticmethod(_writing.gnu_header)

    def create_pax_header(self, info: dict[str, Any], encoding: str) -> bytes:
        return _writing.pax_header(info, self.pax_headers, encoding)

    @classmethod
    def create_pax_global_header(cls, pax_headers: dict[str, str]) -> bytes:
        return _writing.pax_records(pax_headers, _base.XGLTYPE, "utf-8")

    @classmethod
    def frombuf(cls, buf: bytes, encoding: str, errors: str) -> TarInfo:
        return _reading.parse_block(cls, buf, encoding, errors)

    @classmethod
    def fromtarfile(cls, tarfile: Any) -> TarInfo:
        return _reading.read_member(cls, tarfile)

    def isreg(self) -> bool:
        return self.type in _base.REGULAR_TYPES

    isfile = isreg

    def isdir(self) -> bool:
        return self.type == _base.DIRTYPE

    def issym(self) -> bool:
        return self.type == _base.SYMTYPE

    def islnk(self) -> bool:
        return self.type == _base.LNKTYPE

    def ischr(self) -> bool:
        return self.type == _base.CHRTYPE

    def isblk(self) -> bool:
        return self.type == _base.BLKTYPE

    def isfifo(self) -> bool:
        return self.type == _base.FIFOTYPE

    def issparse(self) -> bool:
        return self.sparse is not None

    def isdev(self) -> bool:
        return self.type in (_base.CHRTYPE, _base.BLKTYPE, _base.FIFOTYPE)


def _resolved(*parts: str) -> str:
    """A path that cannot be followed to its end must not pass for one that stays inside."""
    return os.path.realpath(os.path.join(*parts), strict=os.path.ALLOW_MISSING)


def _confine(folder: str, name: str, member: TarInfo, refusal: Any) -> None:
    path = _resolved(folder, name)
    if os.path.commonpath((path, folder)) != folder:
        raise refusal(member, path)


def _with(member: TarInfo, **fields: Any) -> TarInfo:
    changes = {field: value for field, value in fields.items() if value != getattr(member, field)}
    return member.replace(**changes, deep=False) if changes else member


def fully_trusted_filter(member: TarInfo, dest_path: Any) -> TarInfo:
    return member


def tar_filter(member: TarInfo, dest_path: Any) -> TarInfo:
    """Keep the member under the destination, and clear the special bits and others' permission to write."""
    name = member.name.lstrip("/")
    _confine(_resolved(dest_path), name, member, _base.OutsideDestinationError)
    return _with(member, name=name, mode=member.mode and member.mode & 0o755)


def data_filter(member: TarInfo, dest_path: Any) -> TarInfo:
    """Also refuse devices and links that lead outside, and ignore owners and most of the mode."""
    safe = tar_filter(member, dest_path)
    mode, link = safe.mode, safe.linkname
    if member.isdir() or member.issym():
        mode = None
    elif not member.isreg() and not member.islnk():
        raise _base.SpecialFileError(member)
    elif mode is not None:
        mode = (mode if mode & 0o100 else mode & ~0o111) | 0o600
    if member.issym() or member.islnk():
        if os.path.isabs(link):
            raise _base.AbsoluteLinkError(member)
        link = os.path.normpath(link)
        if _resolved(dest_path, safe.name) == (root := _resolved(dest_path)):
            raise _base.OutsideDestinationError(member, root)  # it would replace the destination itself
        base = os.path.dirname(safe.name.rstrip("/")) if member.issym() else ""
        _confine(root, os.path.join(base, link), member, _base.LinkOutsideDestinationError)
    return _with(safe, mode=mode, linkname=link, uid=None, gid=None, uname=None, gname=None)
