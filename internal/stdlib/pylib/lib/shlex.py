"""Splitting and quoting words as a POSIX shell does."""

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

__all__ = ["join", "quote", "shlex", "split"]
__getattr__, __dir__ = _lazy.parts(globals(), {"_shlex": "shlex"})

_BLANKS = " \t\r\n"


def _escaped(chars: Iterator[str]) -> str:
    for char in chars:
        return char
    raise ValueError("No escaped character")


def _quoted(chars: Iterator[str], mark: str) -> str:
    """Read up to the closing mark. Between double quotes, a backslash escapes only itself and the mark."""
    text = ""
    for char in chars:
        if char == mark:
            return text
        if char == "\\" and mark == '"':
            char = _escaped(chars)
            if char not in '\\"':
                text += "\\"
        text += char
    raise ValueError("No closing quotation")


def _skip_line(chars: Iterator[str]) -> None:
    while next(chars, "\n") != "\n":
        pass


def _posix_words(chars: Iterator[str], comments: bool) -> Iterator[str]:
    pieces: list[str] = []
    for char in chars:
        if char in _BLANKS or comments and char == "#":
            if char == "#":
                _skip_line(chars)
            if pieces:
                yield "".join(pieces)
                pieces.clear()
        elif char in "'\"":
            pieces.append(_quoted(chars, char))
        else:
            pieces.append(_escaped(chars) if char == "\\" else char)
    if pieces:
        yield "".join(pieces)


def _plain_words(chars: Iterator[str], comments: bool) -> Iterator[str]:
    """Quotes are kept and count only at the start of a word, and nothing is escaped."""
    word = ""
    for char in chars:
        if comments and char == "#":
            _skip_line(chars)
        elif char in "'\"" and not word:
            word = char
            for inner in chars:
                word += inner
                if inner == char:
                    break
            else:
                raise ValueError("No closing quotation")
            yield word
            word = ""
        elif char not in _BLANKS:
            word += char
        elif word:
            yield word
            word = ""
    if word:
        yield word


def split(s: str, comments: bool = False, posix: bool = True) -> list[str]:
    """Return the words of a command line."""
    if s is None:
        raise ValueError("s argument must not be None")
    return list((_posix_words if posix else _plain_words)(iter(s if isinstance(s, str) else s.read()), comments))


def quote(s: str) -> str:
    """Return s in a form that a shell reads as one word."""
    if s and not isinstance(s, str):
        raise TypeError(f"expected string object, got {type(s).__name__!r}")
    if s and s.isascii() and all(char.isalnum() or char in "_@%+=:,./-" for char in s):
        return s
    return "'" + (s or "").replace("'", "'\"'\"'") + "'"


def join(split_command: Iterable[str]) -> str:
    """Return a command line that splits into these words."""
    return " ".join(map(quote, split_command))
