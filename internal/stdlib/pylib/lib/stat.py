"""Read the mode bits of os.stat's result."""

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)
S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK, S_IFREG, S_IFLNK, S_IFSOCK = (kind << 12 for kind in (1, 2, 4, 6, 8, 10, 12))
S_IXOTH, S_IWOTH, S_IROTH, S_IXGRP, S_IWGRP, S_IRGRP, S_IXUSR, S_IWUSR, S_IRUSR = (1 << bit for bit in range(9))
S_ISVTX, S_ISGID, S_ISUID = 0o1000, 0o2000, 0o4000
S_IRWXO, S_IRWXG, S_IRWXU = 0o7, 0o70, 0o700
S_IREAD, S_IWRITE, S_IEXEC = S_IRUSR, S_IWUSR, S_IXUSR
S_ENFMT = S_ISGID
S_IFDOOR = S_IFPORT = S_IFWHT = 0  # kinds of file that Linux lacks

# The flags of BSD and the attributes of Windows, which coil's stat never reports.
UF_NODUMP, UF_IMMUTABLE, UF_APPEND, UF_OPAQUE = 0x1, 0x2, 0x4, 0x8
UF_NOUNLINK, UF_COMPRESSED, UF_TRACKED, UF_DATAVAULT = 0x10, 0x20, 0x40, 0x80
UF_HIDDEN, UF_SETTABLE, SF_ARCHIVED, SF_IMMUTABLE = 0x8000, 0xffff, 0x10000, 0x20000
SF_APPEND, SF_RESTRICTED, SF_NOUNLINK, SF_SNAPSHOT = 0x40000, 0x80000, 0x100000, 0x200000
SF_FIRMLINK, SF_DATALESS, SF_SETTABLE = 0x800000, 0x40000000, 0xffff0000
FILE_ATTRIBUTE_READONLY, FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_SYSTEM = 0x1, 0x2, 0x4
FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_ARCHIVE, FILE_ATTRIBUTE_DEVICE = 0x10, 0x20, 0x40
FILE_ATTRIBUTE_NORMAL, FILE_ATTRIBUTE_TEMPORARY, FILE_ATTRIBUTE_SPARSE_FILE = 0x80, 0x100, 0x200
FILE_ATTRIBUTE_REPARSE_POINT, FILE_ATTRIBUTE_COMPRESSED, FILE_ATTRIBUTE_OFFLINE = 0x400, 0x800, 0x1000
FILE_ATTRIBUTE_NOT_CONTENT_INDEXED, FILE_ATTRIBUTE_ENCRYPTED, FILE_ATTRIBUTE_INTEGRITY_STREAM = 0x2000, 0x4000, 0x8000
FILE_ATTRIBUTE_VIRTUAL, FILE_ATTRIBUTE_NO_SCRUB_DATA = 0x10000, 0x20000


def S_IMODE(mode: int) -> int:
    return mode & 0o7777


def S_IFMT(mode: int) -> int:
    return mode & 0o170000


def S_ISDIR(mode: int) -> bool:
    return S_IFMT(mode) == S_IFDIR


def S_ISREG(mode: int) -> bool:
    return S_IFMT(mode) == S_IFREG


def S_ISLNK(mode: int) -> bool:
    return S_IFMT(mode) == S_IFLNK


def S_ISFIFO(mode: int) -> bool:
    return S_IFMT(mode) == S_IFIFO


def S_ISCHR(mode: int) -> bool:
    return S_IFMT(mode) == S_IFCHR


def S_ISBLK(mode: int) -> bool:
    return S_IFMT(mode) == S_IFBLK


def S_ISSOCK(mode: int) -> bool:
    return S_IFMT(mode) == S_IFSOCK


def S_ISDOOR(mode: int) -> bool:
    return False


S_ISPORT = S_ISWHT = S_ISDOOR


def filemode(mode: int) -> str:
    """Return mode as ls shows it, such as -rw-r--r--."""
    letters = [letter if mode & 0o400 >> i else "-" for i, letter in enumerate("rwx" * 3)]
    for i, bit, letter in (2, S_ISUID, "s"), (5, S_ISGID, "s"), (8, S_ISVTX, "t"):
        if mode & bit:
            letters[i] = letter if letters[i] == "x" else letter.upper()
    return "?pc?d?b?-?l?s???"[S_IFMT(mode) >> 12] + "".join(letters)
