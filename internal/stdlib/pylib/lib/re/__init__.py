"""Regular expressions. The work is done in Go; the flags, which need enum, load when first named."""

from _re import (
    Match,
    Pattern,
    compile,
    escape,
    findall,
    finditer,
    fullmatch,
    match,
    purge,
    search,
    split,
    sub,
    subn,
)

from _lazy import parts as _parts

_FLAGS = "RegexFlag NOFLAG A ASCII I IGNORECASE L LOCALE M MULTILINE S DOTALL U UNICODE X VERBOSE"

__all__ = [
    "Match", "Pattern", "PatternError", "compile", "error", "escape", "findall", "finditer", "fullmatch", "match",
    "purge", "search", "split", "sub", "subn", *_FLAGS.split(),
]  # fmt: skip

__getattr__, __dir__ = _parts(globals(), {"re._flags": _FLAGS + " DEBUG", "re._scanner": "Scanner"})


class PatternError(Exception):
    """A fault in a pattern or a replacement, with its place if it has one."""

    def __init__(self, msg: str, pattern: str | bytes | None = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            text = pattern if isinstance(pattern, str) else pattern.decode("latin-1")
            lines = text[:pos].split("\n")
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg = f"{msg} at position {pos}"
            if "\n" in text:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


error = PatternError
_compile = compile  # the name by which CPython pickles a pattern
