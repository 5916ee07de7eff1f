"""The user's name, and passwords. A script has no terminal to control, so a password is an ordinary line of input."""

import os
import sys
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["GetPassWarning", "getpass", "getuser"]


class GetPassWarning(UserWarning):
    pass


def getpass(prompt: str = "Password: ", stream: Any = None, *, echo_char: str | None = None) -> str:
    if echo_char is not None:
        if not isinstance(echo_char, str):
            raise TypeError(f"'echo_char' must be a str or None, not {type(echo_char).__name__}")
        if len(echo_char) != 1 or not " " <= echo_char <= "~":
            raise ValueError(f"'echo_char' must be a single printable ASCII character, got: {echo_char!r}")
    warnings.warn("Can not control echo on the terminal.", GetPassWarning, stacklevel=2)
    print(f"Warning: Password input may be echoed.\n{prompt}", end="", file=stream or sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.removesuffix("\n")


def getuser() -> str:
    for variable in "LOGNAME", "USER", "LNAME", "USERNAME":
        if name := os.environ.get(variable):
            return name
    raise OSError("No username set in the environment")
