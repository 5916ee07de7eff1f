"""Finds the file and the text that define an object."""

import sys

from . import isclass, iscode, isframe, isfunction, ismethod, ismodule, istraceback, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"


def _code_of(obj: Any) -> Any:
    if ismethod(obj):
        obj = obj.__func__
    if istraceback(obj):
        obj = obj.tb_frame
    return obj.f_code if isframe(obj) else obj.__code__ if isfunction(obj) else obj


def getfile(object: Any) -> str:
    """Return the name of the file that defines an object."""
    if ismodule(object) or isclass(object):
        if filename := getattr(getmodule(object), "__file__", None):
            return filename
        if isclass(object) and getattr(object, "__module__", None) == "__main__":
            raise OSError("source code not available")
        raise TypeError(f"{object!r} is a built-in {'module' if ismodule(object) else 'class'}")
    if iscode(code := _code_of(object)):
        return code.co_filename
    raise TypeError(
        f"module, class, method, function, traceback, frame, or code object was expected, got {type(object).__name__}"
    )


def getmodule(object: Any, _filename: str | None = None) -> Any:
    """Return the module that defines an object, or None."""
    if ismodule(object):
        return object
    if hasattr(object, "__module__"):
        return sys.modules.get(object.__module__)
    if _filename is None and iscode(code := _code_of(object)):
        _filename = code.co_filename
    if _filename is None:
        return None
    return next((m for m in list(sys.modules.values()) if ismodule(m) and vars(m).get("__file__") == _filename), None)


def getmodulename(path: Any) -> str | None:
    """Return the name of the module that a file would be, or None if it is no module's."""
    from os import fspath

    name, dot, suffix = fspath(path).rpartition("/")[2].rpartition(".")
    return name if dot and suffix in ("py", "pyc") else None


def _file_lines(obj: Any) -> list[str]:
    import linecache

    filename, module = getfile(obj), getmodule(obj)
    linecache.checkcache(filename)
    if lines := linecache.getlines(filename, None if module is None else vars(module)):
        return lines
    # A script may be unable to read its own file, or have none; its code keeps the text.
    for code in map(_code_of, [obj, *vars(obj).values()] if isclass(obj) or ismodule(obj) else [obj]):
        if iscode(code) and code.co_filename == filename:
            text = sys._source_text(code)  # type: ignore[attr-defined]
            return [line + "\n" for line in text.removesuffix("\n").split("\n")] if text else []
    return []


def getsourcefile(object: Any) -> str | None:
    """Return the name of the file that defines an object, or None if its text cannot be had."""
    filename = getfile(object)
    return filename if hasattr(getmodule(object), "__loader__") or _file_lines(object) else None


def getabsfile(object: Any, _filename: str | None = None) -> str:
    from os.path import abspath

    return abspath(_filename or getfile(object))


def findsource(object: Any) -> tuple[list[str], int]:
    """Return all the lines of an object's file, and the index of its first."""
    lines = _file_lines(object)
    if not lines:
        raise OSError("could not get source code")
    if ismodule(object):
        return lines, 0
    number = vars(object).get("__firstlineno__") if isclass(object) else _code_of(object).co_firstlineno
    # The library's modules show classes that are written in their parts, so the number may be another file's.
    if number is None or isclass(object) and getfile(object).startswith("<coil>") and (
        f"class {object.__name__}" not in "".join(lines[number - 1:number + 2])
    ):
        raise OSError("source code not available")
    if number > len(lines):
        raise OSError("lineno is out of bounds")
    return lines, max(number - 1, 0)


def indentsize(line: str) -> int:
    line = line.expandtabs()
    return len(line) - len(line.lstrip())


class EndOfBlock(Exception):
    """A BlockFinder has been given a token that lies past its block."""


class BlockFinder:
    """Takes tokens until the definition, or else the statement, with which they begin is over."""

    def __init__(self) -> None:
        self.last = 1  # the number of the last line that is known to belong
        self.started = False  # whether the decorators are over
        self._is_compound = self._at_line_start = True
        self._depth = 0
        self._body_column: int | None = None

    def tokeneater(self, type: int, token: str, srowcol: tuple[int, int], erowcol: object, line: str) -> None:
        import token as kinds

        if type == kinds.NEWLINE:
            self.last, self._at_line_start = srowcol[0], True
            if not self._is_compound:
                raise EndOfBlock
        elif type in (kinds.INDENT, kinds.DEDENT):
            self._depth += (1 if type == kinds.INDENT else -1) * self.started
            if self._body_column is None and self._depth == 1:
                self._body_column = len(token)
        elif type == kinds.COMMENT:
            if self._body_column is not None and srowcol[1] >= self._body_column:
                self.last = srowcol[0]
        elif type != kinds.NL and self._at_line_start:
            if self.started and self._depth <= 0:
                raise EndOfBlock
            if not self.started and token != "@":
                self.started, self._is_compound = True, token in ("def", "class", "async")
            self._at_line_start = False


def getblock(lines: list[str]) -> list[str]:
    from tokenize import TokenError, generate_tokens

    finder = BlockFinder()
    try:
        for token in generate_tokens(iter(lines).__next__):
            finder.tokeneater(*token)
    except (EndOfBlock, SyntaxError, TokenError):  # a lambda's lines may begin inside brackets, which do not match
        pass
    return lines[:finder.last]


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """Return the lines that define an object, and the number of the first; that is 0 for a module."""
    object = unwrap(object)
    lines, index = findsource(object)
    if ismodule(object) or (isframe(object) or istraceback(object)) and _code_of(object).co_name == "<module>":
        return lines, 0
    return getblock(lines[index:]), index + 1


def getsource(object: Any) -> str:
    """Return the text that defines an object, or raise OSError."""
    return "".join(getsourcelines(object)[0])


def getcomments(object: Any) -> str | None:
    """Return the comment lines just above an object's definition, or at the top of a module."""
    from itertools import dropwhile, takewhile

    try:
        lines, index = findsource(object)
    except (OSError, TypeError):
        return None
    if ismodule(object):
        top = dropwhile(lambda line: line.strip() in ("", "#"), lines[lines[0].startswith("#!"):])
        return "".join([line.expandtabs() for line in takewhile(lambda line: line.startswith("#"), top)]) or None
    margin = indentsize(lines[index])
    above = takewhile(lambda line: line.lstrip().startswith("#") and indentsize(line) == margin, lines[:index][::-1])
    comments = [line.expandtabs().lstrip() for line in above]
    for _ in range(2):  # strip bare # lines from the end, and after reversing from the start
        comments = list(dropwhile(lambda line: line.strip() == "#", comments))[::-1]
    return "".join(comments[::-1]) or None
