"""Find the paths that match a shell pattern."""

import _os
import os
from fnmatch import fnmatchcase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

__all__ = ["escape", "glob", "iglob", "translate"]


def glob(
    pathname: Any, *, root_dir: Any = None, dir_fd: int | None = None, recursive: bool = False,
    include_hidden: bool = False,
) -> list[Any]:  # fmt: skip
    """Return the paths that match pathname. If recursive is set, ** matches any number of folders."""
    return list(iglob(pathname, root_dir=root_dir, dir_fd=dir_fd, recursive=recursive, include_hidden=include_hidden))


def iglob(
    pathname: Any, *, root_dir: Any = None, dir_fd: int | None = None, recursive: bool = False,
    include_hidden: bool = False,
) -> Iterator[Any]:  # fmt: skip
    """Yield the paths that match pathname."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")
    pattern = os.fsdecode(pathname)
    search = _Search(os.fsdecode(root_dir or ""), recursive=recursive, hidden=include_hidden, follow_links=True)
    found = filter(None, search.expand("/" if pattern.startswith("/") else "", pattern.lstrip("/").split("/")))
    return map(os.fsencode, found) if isinstance(os.fspath(pathname), bytes) else found


def escape(pathname: Any) -> Any:
    """Return a pattern that matches only pathname."""
    pattern = "".join([f"[{c}]" if c in "*?[" else c for c in os.fsdecode(pathname)])
    return os.fsencode(pattern) if isinstance(os.fspath(pathname), bytes) else pattern


def translate(
    pat: str, *, recursive: bool = False, include_hidden: bool = False, seps: Sequence[str] | None = None
) -> str:
    """Return a regular expression that matches the paths that pat does."""
    import re
    from fnmatch import _stretches  # type: ignore[attr-defined]

    separators = "".join(map(re.escape, seps or "/"))
    slash, other = f"[{separators}]" if len(seps or "/") > 1 else separators, f"[^{separators}]"
    name = f"{other}+" if include_hidden else f"[^{separators}.]{other}*"
    parts = re.split(slash, pat)
    pieces = []
    for part, following in zip(parts, [*parts[1:], None]):
        end = "" if following is None else slash
        if part == "*":
            pieces.append(name + end)
        elif part != "**" or not recursive:
            guard = r"(?!\.)" if not include_hidden and part.startswith(("*", "?")) else ""
            pieces.append(guard + f"{other}*".join(_stretches(part, other)) + end)
        elif following is None:
            pieces.append(".*" if include_hidden else f"(?:{name}{slash})*(?:{name})?")
        elif following != "**":
            pieces.append(f"(?:.+{slash})?" if include_hidden else f"(?:{name}{slash})*")
    return rf"(?s:{''.join(pieces)})\z"


def has_magic(pattern: Any) -> bool:
    """Report whether pattern has a wildcard."""
    text = os.fsdecode(pattern)
    return "*" in text or "?" in text or "[" in text


class _Search:
    """Expands patterns below a root. Results are relative to that root. pathlib uses this too."""

    def __init__(
        self, root: str, *, recursive: bool, hidden: bool, follow_links: bool, fold_case: bool = False
    ) -> None:
        self.root, self.recursive, self.hidden = root, recursive, hidden
        self.follow_links, self.fold_case = follow_links, fold_case

    def expand(self, base: str, parts: list[str]) -> Iterator[str]:
        part, rest = parts[0], parts[1:]
        for path in self.candidates(base, part, folders_only=bool(rest)):
            if rest:
                yield from self.expand(path, rest)
            else:
                yield path

    def candidates(self, base: str, part: str, folders_only: bool) -> Iterator[str]:
        if part == "**" and self.recursive:
            _os.require(self.locate(base))
            if os.path.isdir(self.locate(base)):
                yield os.path.join(base, "")
                yield from self.descend(base, folders_only)
        elif has_magic(part) or (self.fold_case and part not in ("", "..")):
            for entry in self.entries(base, self.hidden or part.startswith(".")):
                matches = (
                    fnmatchcase(entry.name.lower(), part.lower()) if self.fold_case else fnmatchcase(entry.name, part)
                )
                if matches and (not folders_only or entry.is_dir()):
                    yield os.path.join(base, entry.name)
        else:
            # A folder on the way is not looked at, since it may lie above the granted ones.
            path = os.path.join(base, part)
            if folders_only or (os.path.lexists if part else os.path.isdir)(self.locate(path)):
                yield path

    def descend(self, base: str, folders_only: bool) -> Iterator[str]:
        for entry in self.entries(base, self.hidden):
            path = os.path.join(base, entry.name)
            is_folder = entry.is_dir(follow_symlinks=self.follow_links)
            if is_folder or not folders_only:
                yield path
            if is_folder:
                yield from self.descend(path, folders_only)

    def locate(self, path: str) -> str:
        return os.path.join(self.root, path) or "."

    def entries(self, base: str, hidden: bool) -> list[os.DirEntry[str]]:
        try:
            return [entry for entry in os.scandir(self.locate(base)) if hidden or not entry.name.startswith(".")]
        except OSError:
            pass
        _os.require(self.locate(base))  # a folder that was not granted must not pass for an empty one
        return []
