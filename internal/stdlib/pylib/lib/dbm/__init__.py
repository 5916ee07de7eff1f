"""Mappings of bytes that are kept in files. The one format is that of dbm.dumb."""

import os

from . import dumb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["error", "open", "whichdb"]

_Error = type("error", (Exception,), {"__module__": __name__})
error = (_Error, OSError)


def whichdb(filename: Any) -> str | None:
    """Return the module that wrote a database: "" if that is not known, and None if there is no such file."""
    import builtins

    name = os.fsdecode(filename)
    if os.path.isfile(name + ".dir") and os.path.isfile(name + ".dat"):
        return "dbm.dumb"
    if not os.path.isfile(name):
        return None
    with builtins.open(name, "rb") as file:
        return "dbm.sqlite3" if file.read(16) == b"SQLite format 3\0" else ""


def open(file: Any, flag: str = "r", mode: int = 0o666) -> Any:
    """Open a database to read ("r") or write ("w"), making it if need be ("c") or in any case ("n")."""
    kind = whichdb(file)
    if kind is None and flag in ("r", "w"):
        raise _Error("db file doesn't exist; use 'c' or 'n' flag to create a new db")
    if kind not in (None, "dbm.dumb") and flag != "n":
        message = f"db type is {kind}, but the module is not available" if kind else "db type could not be determined"
        raise _Error(message)
    return dumb.open(file, flag, mode)
