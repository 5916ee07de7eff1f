"""Match file names against shell patterns: *, ?, [abc] and [!abc]."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["filter", "filterfalse", "fnmatch", "fnmatchcase", "translate"]

_TOKENS = re.compile(r"\*+|\[!?+\]?+[^\]]*\]|.", re.DOTALL)
_CACHE_SIZE = 256
_matchers: dict[str | bytes, Callable[[Any], object]] = {}


def fnmatch(name: Any, pat: Any) -> bool:
    """Report whether name matches pat. Case matters, as on every POSIX system."""
    return fnmatchcase(_plain(name), _plain(pat))


def fnmatchcase(name: str | bytes, pat: str | bytes) -> bool:
    """Report whether name matches pat."""
    return _matcher(pat)(name) is not None


def filter(names: Iterable[Any], pat: Any) -> list[Any]:
    """Return the names that match pat."""
    return [name for name in names if fnmatch(name, pat)]


def filterfalse(names: Iterable[Any], pat: Any) -> list[Any]:
    """Return the names that do not match pat."""
    return [name for name in names if not fnmatch(name, pat)]


def translate(pat: str) -> str:
    """Return a regular expression that matches what pat does."""
    stretches = _stretches(pat, ".")
    # The first place where an inner stretch fits is always good enough, so matching never backtracks into it.
    inner = "".join([f"(?>.*?{stretch})" for stretch in stretches[1:-1]])
    last = ".*" + stretches[-1] if len(stretches) > 1 else ""
    return rf"(?s:{stretches[0]}{inner}{last})\z"


def _stretches(pat: str, any_one: str) -> list[str]:
    """Return the regular expressions for what stands between the stars."""
    stretches = [""]
    for token in _TOKENS.findall(pat):
        if token[0] == "*":
            stretches.append("")
        elif len(token) > 1:
            stretches[-1] += _translate_set(token[1:-1])
        else:
            stretches[-1] += any_one if token == "?" else re.escape(token)
    return stretches


def _translate_set(members: str) -> str:
    negated = members.startswith("!")
    parts = []
    for item in re.findall(r"(?s).-.|.", members[negated:]):
        if item[0] <= item[-1]:
            parts.append("-".join(["\\" + c if c in "\\-&~|^[" else c for c in item[::2]]))
    if not parts:
        return "." if negated else "(?!)"
    return "[" + "^" * negated + "".join(parts) + "]"


def _plain(path: Any) -> str | bytes:
    return path if isinstance(path, (str, bytes)) else __import__("os").fspath(path)


def _matcher(pat: str | bytes) -> Callable[[Any], object]:
    if pat not in _matchers:
        if len(_matchers) >= _CACHE_SIZE:
            _matchers.clear()
        source: Any = translate(pat) if isinstance(pat, str) else translate(pat.decode("latin-1")).encode("latin-1")
        _matchers[pat] = re.compile(source).match
    return _matchers[pat]
