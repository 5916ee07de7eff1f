"""An exception, with its causes and members, reduced to what is needed to print it."""

import sys

from ._stack import summarise_traceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

_CAUSED = "\nThe above exception was the direct cause of the following exception:\n\n"
_INTERRUPTED = "\nDuring handling of the above exception, another exception occurred:\n\n"
_LAST_RULE = "+" + "-" * 36 + "\n"


def _text(value: object, what: str, convert: Callable[[object], str] = str) -> str:
    try:
        return convert(value)
    except BaseException:
        return f"<{what} {convert.__name__}() failed>"


def _margined(texts: Iterable[str], depth: int, mark: str = "|") -> Iterator[str]:
    """Put texts behind the margin of an exception group nested depth deep."""
    margin = f"{'  ' * depth}{mark} " if depth else ""
    return ("".join([margin + line for line in text.splitlines(True)]) for text in texts)


class TracebackException:
    __module__ = "traceback"
    __cause__: TracebackException | None
    __context__: TracebackException | None
    exceptions: list[TracebackException] | None
    exc_type: Any

    def __init__(
        self, exc_type: Any, exc_value: Any, exc_traceback: Any, *, limit: int | None = None, lookup_lines: bool = True,
        capture_locals: bool = False, compact: bool = False, max_group_width: int = 15, max_group_depth: int = 10,
        save_exc_type: bool = True, _seen: set[int] | None = None,
    ) -> None:
        options = limit, lookup_lines, capture_locals
        self.max_group_width, self.max_group_depth = max_group_width, max_group_depth
        self._capture(exc_type, exc_value, exc_traceback, options)
        if not save_exc_type:
            self.exc_type = None
        seen = {id(exc_value), *(_seen or ())}
        unlinked = [] if exc_value is None else [(self, exc_value)]  # a list, as chains outgrow the recursion limit

        def capture(error: BaseException) -> TracebackException:
            report = object.__new__(TracebackException)
            report.max_group_width, report.max_group_depth = max_group_width, max_group_depth
            report._capture(type(error), error, error.__traceback__, options)
            seen.add(id(error))
            unlinked.append((report, error))
            return report

        while unlinked:
            report, error = unlinked.pop()
            if error.__cause__ is not None and id(error.__cause__) not in seen:
                report.__cause__ = capture(error.__cause__)
            hidden = compact and (report.__cause__ is not None or error.__suppress_context__)
            if error.__context__ is not None and id(error.__context__) not in seen and not hidden:
                report.__context__ = capture(error.__context__)
            if isinstance(error, BaseExceptionGroup):
                report.exceptions = [capture(member) for member in error.exceptions]

    def _capture(self, kind: Any, error: Any, tb: Any, options: tuple[Any, ...]) -> None:
        self.exc_type = kind
        self.exc_type_qualname: Any = getattr(kind, "__qualname__", None)
        self.exc_type_module = getattr(kind, "__module__", None)
        self.stack = summarise_traceback(tb, *options)
        self.__cause__ = self.__context__ = self.exceptions = None
        self.__suppress_context__ = error is not None and error.__suppress_context__
        try:
            self.__notes__ = getattr(error, "__notes__", None)
        except Exception as failure:
            self.__notes__ = [f"Ignored error getting __notes__: {_text(failure, '__notes__', repr)}"]
        self._str = _text(error, "exception")
        self._is_syntax_error = isinstance(error, SyntaxError)
        if self._is_syntax_error:
            self.filename, self.text, self.msg = error.filename, error.text, error.msg
            self.offset, self.end_offset = error.offset, error.end_offset
            self.lineno, self.end_lineno = [None if n is None else str(n) for n in (error.lineno, error.end_lineno)]
        elif error is not None:
            self._str += sys._suggestion(error)  # type: ignore[attr-defined]

    @classmethod
    def from_exception(cls, exc: BaseException, **options: Any) -> TracebackException:
        return cls(type(exc), exc, exc.__traceback__, **options)

    @property
    def exc_type_str(self) -> str:
        if self.exc_type_qualname is None:
            return "None"
        module = self.exc_type_module
        if module in ("__main__", "builtins"):
            return self.exc_type_qualname
        return f"{module if isinstance(module, str) else '<unknown>'}.{self.exc_type_qualname}"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented

    def __str__(self) -> str:
        return self._str

    def _syntax_lines(self) -> Iterator[str]:
        if self.lineno is not None:
            yield f'  File "{self.filename or "<string>"}", line {self.lineno}\n'
        if isinstance(self.text, str):
            line = self.text.rstrip("\n")
            shown = line.lstrip(" \n\f")
            yield f"    {shown}\n"
            if isinstance(self.offset, int):
                end = self.end_offset or self.offset if self.lineno == self.end_lineno else len(line) + 1
                start, end = [len(line) + 1 if n > len(self.text) > 0 else n for n in (self.offset, end)]
                column = start - 1 - (len(line) - len(shown))
                if column >= 0:
                    padding = "".join([char if char.isspace() else " " for char in shown[:column]])
                    yield f"    {padding}{'^' * max(end - start, 1)}\n"
        place = f" ({self.filename})" if self.lineno is None and self.filename is not None else ""
        yield f"{self.exc_type_str}: {self.msg or '<no detail available>'}{place}\n"

    def _own_lines(self) -> Iterator[str]:
        if self._is_syntax_error:
            yield from self._syntax_lines()
        else:
            yield f"{self.exc_type_str}: {self._str}\n" if self._str else f"{self.exc_type_str}\n"
        if isinstance(self.__notes__, (list, tuple)):
            for note in self.__notes__:
                yield from [line + "\n" for line in _text(note, "note").split("\n")]
        elif self.__notes__ is not None:
            yield _text(self.__notes__, "__notes__", repr) + "\n"

    def format_exception_only(self, *, show_group: bool = False, **kwargs: object) -> Iterator[str]:
        yield from self._own_lines()
        for member in self.exceptions or () if show_group else ():
            for text in member.format_exception_only(show_group=True):
                yield from ["   " + line for line in text.splitlines(True)]

    def format(self, *, chain: bool = True, **kwargs: object) -> Iterator[str]:
        return self._chain_lines(0, chain)

    def print(self, *, file: Any = None, chain: bool = True, **kwargs: object) -> None:
        print("".join(self.format(chain=chain)), end="", file=sys.stderr if file is None else file)

    def _chain_lines(self, depth: int, chain: bool) -> Iterator[str]:
        links = [(self, "")]
        while chain:
            report = links[-1][0]
            if report.__cause__ is not None:
                links.append((report.__cause__, _CAUSED))
            elif report.__context__ is not None and not report.__suppress_context__:
                links.append((report.__context__, _INTERRUPTED))
            else:
                break
        for report, sequel in reversed(links):
            if report.exceptions is None:
                heading = ["Traceback (most recent call last):\n"] if report.stack else []
                yield from _margined([*heading, *report.stack.format(), *report.format_exception_only()], depth)
            elif depth > self.max_group_depth:
                yield from _margined([f"... (max_group_depth is {self.max_group_depth})\n"], depth)
            else:
                yield from report._group_lines(depth, chain)
            if sequel:
                yield from _margined([sequel], depth)

    def _group_lines(self, outer_depth: int, chain: bool) -> Iterator[str]:
        depth, members = max(outer_depth, 1), self.exceptions or []
        if self.stack:
            heading = "Exception Group Traceback (most recent call last):\n"
            yield from _margined([heading], depth, "|" if outer_depth else "+")
        yield from _margined([*self.stack.format(), *self.format_exception_only()], depth)
        indent, rule = "  " * depth, "-" * 16
        last = ""
        for index, member in enumerate(members[: self.max_group_width + 1]):
            is_shown = index < self.max_group_width
            yield f"{indent}{'  ' if index else '+-'}+{rule} {index + 1 if is_shown else '...'} {rule}\n"
            left = len(members) - index
            excess = [f"and {left} more exception{'s' if left > 1 else ''}\n"]
            for last in member._chain_lines(depth + 1, chain) if is_shown else _margined(excess, depth + 1):
                yield last
        if last.lstrip() != _LAST_RULE:  # a nested group's closing rule serves for both
            yield f"{indent}  {_LAST_RULE}"
