"""The part of TarFile that writes members to disk."""

import os

from ._base import SUPPORTED_TYPES, ExtractError, FilterError, LinkFallbackError, ReadError
from ._info import TarInfo, data_filter, fully_trusted_filter, tar_filter
from ._streams import copy_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_NAMED_FILTERS = {"fully_trusted": fully_trusted_filter, "tar": tar_filter, "data": data_filter}


class Extractor:
    errorlevel: int | None = 1
    extraction_filter: Any = None
    copybufsize: int | None
    fileobj: Any
    getmember: Any
    _check: Any
    _log: Any
    _follow_links: Any

    def _filter_function(self, filter: Any) -> Any:
        if filter is None:
            if isinstance(self.extraction_filter, str):
                raise TypeError(
                    "String names are not supported for TarFile.extraction_filter. "
                    "Use a function such as tarfile.data_filter directly."
                )
            return self.extraction_filter or data_filter
        if not callable(filter) and filter not in _NAMED_FILTERS:
            raise ValueError(f"filter {filter!r} not found")
        return filter if callable(filter) else _NAMED_FILTERS[filter]

    def _tolerate(self, error: Exception) -> None:
        """Raise the error, unless errorlevel lets the extraction go on."""
        if (self.errorlevel or 0) > isinstance(error, ExtractError):
            raise error
        self._log(1, f"tarfile: {type(error).__name__} {error}")

    def extractall(
        self, path: Any = ".", members: Iterable[str | TarInfo] | None = None, *, numeric_owner: bool = False,
        filter: Any = None,
    ) -> None:
        """A folder gets its time and mode last, as filling it would change the one and may need another mode."""
        filter, folders = self._filter_function(filter), []
        for member in self if members is None else members:  # type: ignore[union-attr]
            member = self.getmember(member) if isinstance(member, str) else member
            if (info := self._extract(member, path, filter, not member.isdir(), numeric_owner)) and member.isdir():
                folders.append((info.name, member))
        for _, member in sorted(folders, key=lambda pair: pair[0], reverse=True):
            try:  # a later member may have put a link in its place
                info = filter(member, path)
            except (FilterError, OSError, ExtractError):
                continue
            if info and os.path.isdir(target := os.path.join(path, info.name)) and not os.path.islink(target):
                try:
                    self._set_metadata(info, target, numeric_owner)
                except ExtractError as error:
                    self._tolerate(error)

    def extract(
        self, member: str | TarInfo, path: Any = "", set_attrs: bool = True, *, numeric_owner: bool = False,
        filter: Any = None,
    ) -> None:
        filter = self._filter_function(filter)
        member = self.getmember(member) if isinstance(member, str) else member
        self._extract(member, path, filter, set_attrs, numeric_owner)

    def _extract(self, member: Any, root: Any, filter: Any, set_attrs: bool, numeric_owner: bool) -> TarInfo | None:
        """Return the member as the filter left it, if it was extracted."""
        try:
            if (info := filter(member, root)) is None:
                self._log(2, f"tarfile: Excluded {member.name!r}")
                return None
            self._check("r")
            target = os.path.join(root, info.name).rstrip("/")
            if (folder := os.path.dirname(target)) and not os.path.exists(folder):
                os.makedirs(folder, exist_ok=True)
            self._log(1, f"{info.name} -> {info.linkname}" if info.issym() or info.islnk() else info.name)
            if info.issym() or info.islnk():
                info = self._link_or_copy(info, target, root, filter)
            else:
                self._make(info, target)
            if set_attrs and info:
                self._set_metadata(info, target, numeric_owner)
            return info
        except (OSError, UnicodeEncodeError, FilterError, ExtractError) as error:
            self._tolerate(error)
            return None

    def _make(self, info: TarInfo, target: str) -> None:
        if info.isdir():
            self.makedir(info, target)
        elif info.isfifo():
            self.makefifo(info, target)
        elif info.isdev():
            self.makedev(info, target)
        elif info.type in SUPPORTED_TYPES:
            self.makefile(info, target)
        else:
            self.makeunknown(info, target)

    def _link_or_copy(self, info: TarInfo, target: str, root: Any, filter: Any) -> TarInfo | None:
        """Where a link cannot be made, write the member that it leads to. Return the one that was written."""
        try:
            if info.issym() or os.path.exists(source := os.path.join(root, info.linkname)):
                if os.path.lexists(target) and (info.issym() or not os.path.samefile(source, target)):
                    os.unlink(target)
                if info.issym():
                    os.symlink(info.linkname, target)
                elif not os.path.lexists(target):
                    os.link(source, target)
                return info
        except (OSError, NotImplementedError):
            pass
        try:
            for original in self._follow_links(info):
                try:
                    if (copied := filter(original, root)) is None:
                        return None
                except (FilterError, OSError, ExtractError) as error:
                    raise LinkFallbackError(info, original.name) from error
        except KeyError:
            if info.islnk():
                raise
            raise ExtractError("unable to resolve link inside archive") from None
        self._make(copied, target)
        return copied

    def makedir(self, tarinfo: TarInfo, targetpath: str) -> None:
        os.makedirs(targetpath, 0o777 if tarinfo.mode is None else 0o700, exist_ok=True)

    def makefile(self, tarinfo: TarInfo, targetpath: str) -> None:
        self.fileobj.seek(tarinfo.offset_data)
        with open(targetpath, "wb") as target:
            if tarinfo.sparse is None:
                return copy_data(self.fileobj, target, tarinfo.size, ReadError, self.copybufsize)
            for start, size in tarinfo.sparse:
                target.seek(start)
                copy_data(self.fileobj, target, size, ReadError, self.copybufsize)
            target.truncate(tarinfo.size)

    def makeunknown(self, tarinfo: TarInfo, targetpath: str) -> None:
        self.makefile(tarinfo, targetpath)
        self._log(1, f"tarfile: Unknown file type {tarinfo.type!r}, extracted as regular file.")

    def makefifo(self, tarinfo: TarInfo, targetpath: str) -> None:
        raise ExtractError("fifo not supported by system")

    def makedev(self, tarinfo: TarInfo, targetpath: str) -> None:
        raise ExtractError("special devices not supported by system")

    def _set_metadata(self, info: TarInfo, target: str, numeric_owner: bool) -> None:
        self.chown(info, target, numeric_owner)
        if not info.issym():
            self.chmod(info, target)
            self.utime(info, target)

    def chown(self, tarinfo: TarInfo, targetpath: str, numeric_owner: bool) -> None:
        """Only the superuser gives files away, which a script never is."""

    def chmod(self, tarinfo: TarInfo, targetpath: str) -> None:
        try:
            if tarinfo.mode is not None:
                os.chmod(targetpath, tarinfo.mode)
        except OSError as error:
            raise ExtractError("could not change mode") from error

    def utime(self, tarinfo: TarInfo, targetpath: str) -> None:
        try:
            if tarinfo.mtime is not None:
                os.utime(targetpath, (tarinfo.mtime, tarinfo.mtime))
        except OSError as error:
            raise ExtractError("could not change modification time") from error
