"""The constants and exceptions of tarfile."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NUL = b"\0"
BLOCKSIZE = 512
RECORDSIZE = 20 * BLOCKSIZE
GNU_MAGIC, POSIX_MAGIC = b"ustar  \0", b"ustar\x0000"
LENGTH_NAME, LENGTH_LINK, LENGTH_PREFIX = 100, 100, 155
ENCODING = "utf-8"

USTAR_FORMAT, GNU_FORMAT, PAX_FORMAT = range(3)
DEFAULT_FORMAT = PAX_FORMAT

AREGTYPE, REGTYPE, LNKTYPE, SYMTYPE, CHRTYPE, BLKTYPE = b"\0", b"0", b"1", b"2", b"3", b"4"
DIRTYPE, FIFOTYPE, CONTTYPE = b"5", b"6", b"7"
GNUTYPE_LONGNAME, GNUTYPE_LONGLINK, GNUTYPE_SPARSE = GNU_TYPES = b"L", b"K", b"S"
XHDTYPE, XGLTYPE, SOLARIS_XHDTYPE = b"x", b"g", b"X"
REGULAR_TYPES = REGTYPE, AREGTYPE, CONTTYPE, GNUTYPE_SPARSE
SUPPORTED_TYPES = REGTYPE, AREGTYPE, LNKTYPE, SYMTYPE, DIRTYPE, FIFOTYPE, CONTTYPE, CHRTYPE, BLKTYPE, *GNU_TYPES


class TarError(Exception):
    pass


class ExtractError(TarError):
    """A fault in extracting that is raised only if errorlevel is 2."""


class ReadError(TarError):
    pass


class CompressionError(TarError):
    pass


class StreamError(TarError):
    pass


class HeaderError(TarError):
    pass


class EmptyHeaderError(HeaderError):
    pass


class TruncatedHeaderError(HeaderError):
    pass


class EOFHeaderError(HeaderError):
    pass


class InvalidHeaderError(HeaderError):
    pass


class SubsequentHeaderError(HeaderError):
    """A bad header after one that only adds to it."""


class FilterError(TarError):
    """A member that an extraction filter refuses."""


class _Refusal(FilterError):
    _message: str

    def __init__(self, tarinfo: Any, *path: str) -> None:
        self.tarinfo = tarinfo
        super().__init__(self._message.format(tarinfo.name, *path))


class AbsolutePathError(_Refusal):
    _message = "member {!r} has an absolute path"


class OutsideDestinationError(_Refusal):
    _message = "{!r} would be extracted to {!r}, which is outside the destination"


class SpecialFileError(_Refusal):
    _message = "{!r} is a special file"


class AbsoluteLinkError(_Refusal):
    _message = "{!r} is a link to an absolute path"


class LinkOutsideDestinationError(_Refusal):
    _message = "{!r} would link to {!r}, which is outside the destination"


class LinkFallbackError(_Refusal):
    _message = "link {!r} would be extracted as a copy of {!r}, which was rejected"


for _class in list(globals().values()):
    if isinstance(_class, type) and _class is not _Refusal:
        _class.__module__ = "tarfile"
