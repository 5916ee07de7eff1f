"""Read the mode bits of os.stat's result."""

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)
S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK, S_IFREG, S_IFLNK, S_IFSOCK = (kind << 12 for kind in (1, 2, 4, 6, 8, 10, 12))
S_IXOTH, S_IWOTH, S_IROTH, S_IXGRP, S_IWGRP, S_IRGRP, S_IXUSR, S_IWUSR, S_IRUSR = (1 << bit for bit in range(9))
S_ISVTX, S_ISGID, S_ISUID = 0o1000, 0o2000, 0o4000
S_IRWXO, S_IRWXG, S_IRWXU = 0o7, 0o70, 0o700
S_IREAD, S_IWRITE, S_IEXEC = S_IRUSR, S_IWUSR, S_IXUSR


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


def filemode(mode: int) -> str:
    """Return mode as ls shows it, such as -rw-r--r--."""
    letters = [letter if mode & 0o400 >> i else "-" for i, letter in enumerate("rwx" * 3)]
    for i, bit, letter in (2, S_ISUID, "s"), (5, S_ISGID, "s"), (8, S_ISVTX, "t"):
        if mode & bit:
            letters[i] = letter if letters[i] == "x" else letter.upper()
    return "?pc?d?b?-?l?s???"[S_IFMT(mode) >> 12] + "".join(letters)
