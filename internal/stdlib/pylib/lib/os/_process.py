"""The parts of os about the process, of which a script is shown little."""

import _os
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, NoReturn


class terminal_size(tuple):
    """The width and height of a terminal."""

    __module__ = "os"
    __slots__ = ()
    __match_args__ = ("columns", "lines")
    columns = property(lambda self: self[0])
    lines = property(lambda self: self[1])

    def __new__(cls, sequence: tuple[int, int], dict: object = None) -> terminal_size:
        return super().__new__(cls, sequence)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (tuple(self), {})

    def __repr__(self) -> str:
        return f"os.terminal_size(columns={self[0]}, lines={self[1]})"


def get_terminal_size(fd: int = 1, /) -> terminal_size:
    return terminal_size(_os.terminal_size(fd))


def device_encoding(fd: int) -> str | None:
    return "utf-8" if os.isatty(fd) else None


def closerange(fd_low: int, fd_high: int, /) -> None:
    for fd in range(fd_low, min(fd_high, 1 << 14)):
        try:
            os.close(fd)
        except OSError:
            pass


def get_blocking(fd: int, /) -> bool:
    os.fstat(fd)
    return True


def get_inheritable(fd: int, /) -> bool:
    """Return False: there is no other process to inherit a descriptor."""
    os.fstat(fd)
    return False


def set_inheritable(fd: int, inheritable: bool, /) -> None:
    os.fstat(fd)


def getuid() -> int:
    """Return the owner of the script's new files, or that of nobody if it can make none."""
    return _os.owner()[0]


def getgid() -> int:
    return _os.owner()[1]


geteuid, getegid = getuid, getgid


def getppid() -> int:
    """Return 0: a script sees no other process."""
    return 0


def getlogin() -> NoReturn:
    """Fail as for a process with no terminal."""
    raise OSError(25, os.strerror(25))


def getenvb(key: bytes, default: Any = None) -> Any:
    return os.environb.get(key, default)


def putenv(name: Any, value: Any, /) -> None:
    """Check the arguments. Only a child process would see the variable."""
    unsetenv(name)
    os.fspath(value)


def unsetenv(name: Any, /) -> None:
    """Check the argument. Only a child process would miss the variable."""
    if "=" in os.fsdecode(name):
        raise ValueError("illegal environment variable name")


def get_exec_path(env: Mapping[str, str] | None = None) -> list[str]:
    return (os.environ if env is None else env).get("PATH", os.defpath).split(os.pathsep)


def _not_offered(name: str) -> Any:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise OSError(38, f"coil does not offer processes, so there is no os.{name}")

    refuse.__name__ = refuse.__qualname__ = name
    return refuse


abort, kill, popen, system = map(_not_offered, ("abort", "kill", "popen", "system"))
