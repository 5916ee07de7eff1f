"""The folders of installed packages. coil adds none by itself: the host names them."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

PREFIXES = [sys.prefix, sys.exec_prefix]
ENABLE_USER_SITE = False
USER_BASE = os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local")
USER_SITE = f"{USER_BASE}/lib/python3.14/site-packages"


def getuserbase() -> str:
    """Return the folder that a user's own installs go under."""
    return USER_BASE


def getusersitepackages() -> str:
    """Return the folder of a user's own packages. It is not searched."""
    return USER_SITE


def getsitepackages(prefixes: Iterable[str] | None = None) -> list[str]:
    """Return the folders of installed packages: those on sys.path, or those under the given prefixes."""
    if prefixes is not None:
        return [f"{prefix}/lib/python3.14/site-packages" for prefix in dict.fromkeys(prefixes) if prefix]
    return [entry for entry in map(str, sys.path) if entry.endswith(("site-packages", "dist-packages"))]


def _add(folder: str, known_paths: set[str]) -> None:
    if folder not in known_paths:
        known_paths.add(folder)
        sys.path.append(folder)


def addpackage(sitedir: str, name: str, known_paths: set[str] | None) -> set[str] | None:
    """Follow a .pth file: each of its lines is a folder to add to sys.path, or an import statement to run."""
    known = set(sys.path) if known_paths is None else known_paths
    with open(path := os.path.join(sitedir, name), encoding="utf-8-sig") as file:
        lines = file.read().splitlines()
    for number, line in enumerate(lines, 1):
        if line.startswith(("import ", "import\t")):
            try:
                exec(line)  # such lines read sitedir from this frame
            except Exception as error:
                print(f"Error processing line {number} of {path}: {error!r}", file=sys.stderr)
                break
        elif line.strip() and not line.startswith("#"):
            if os.path.exists(folder := os.path.abspath(os.path.join(sitedir, line.rstrip()))):
                _add(folder, known)
    return known_paths


def addsitedir(sitedir: str, known_paths: set[str] | None = None) -> set[str] | None:
    """Add a folder to sys.path, and follow the .pth files in it."""
    known = set(sys.path) if known_paths is None else known_paths
    _add(sitedir := os.path.abspath(sitedir), known)
    for name in sorted(os.listdir(sitedir)) if os.path.isdir(sitedir) else ():
        if name.endswith(".pth") and not name.startswith("."):
            addpackage(sitedir, name, known)
    return known_paths


def main() -> None:
    """Follow the .pth files of the installed packages."""
    for folder in getsitepackages():
        addsitedir(folder)
