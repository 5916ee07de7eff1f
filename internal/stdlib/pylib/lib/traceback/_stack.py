"""Stacks of frames, reduced to what is needed to print them."""

import sys
from _types import CodeType, TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_REPEATS_SHOWN = 3
_interpreter: Any = sys


def walk_stack(f: Any) -> Iterator[tuple[Any, int]]:
    def outwards(frame: Any) -> Iterator[tuple[Any, int]]:
        while frame is not None:
            yield frame, frame.f_lineno
            frame = frame.f_back

    return outwards(f or sys._getframe(1))


def _entries(tb: Any) -> Iterator[Any]:
    while tb is not None:
        yield tb
        tb = tb.tb_next


def walk_tb(tb: Any) -> Iterator[tuple[Any, int]]:
    return ((entry.tb_frame, entry.tb_lineno) for entry in _entries(tb))


def _limited(items: Iterable[Any], limit: int | None) -> list[Any]:
    if limit is None:
        limit = getattr(sys, "tracebacklimit", None)
        return list(items)[: None if limit is None else max(limit, 0)]
    return list(items)[:limit] if limit >= 0 else list(items)[limit:]


def _safe_repr(value: object) -> str:
    try:
        return repr(value)
    except BaseException:
        return "<local repr() failed>"


class FrameSummary:
    __module__ = "traceback"

    def __init__(
        self, filename: str, lineno: int | None, name: str, *, lookup_line: bool = True,
        locals: dict[str, Any] | None = None, line: str | None = None, end_lineno: int | None = None,
        colno: int | None = None, end_colno: int | None = None,
    ) -> None:
        self.filename, self.lineno, self.name, self._lines = filename, lineno, name, line
        self.end_lineno = lineno if end_lineno is None else end_lineno
        self.colno, self.end_colno = colno, end_colno
        self.locals = {name: _safe_repr(value) for name, value in locals.items()} if locals else None
        if lookup_line:
            self._source()

    def _source(self) -> str | None:
        """Return the lines from lineno to end_lineno, indented as in the file."""
        if self._lines is None and self.lineno is not None and self.end_lineno is not None:
            from linecache import getline

            numbers = range(self.lineno, self.end_lineno + 1)
            self._lines = "\n".join([getline(self.filename, number).rstrip() for number in numbers])
        return self._lines

    @property
    def line(self) -> str | None:
        source = self._source()
        return source and source.partition("\n")[0].strip()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            return self[:3] == other[:3] and self.locals == other.locals
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


def _summarise(frame: Any, lineno: int, span: Any, lookup_line: bool, capture_locals: bool) -> FrameSummary:
    code, (end_lineno, colno, end_colno) = frame.f_code, span
    # The text that was compiled needs no file. Only linecache can have another: a package put it there.
    text = None
    if isinstance(code, CodeType):  # packages also pass imitations of frames
        text = _interpreter._source_lines(code, lineno or 0, end_lineno or lineno or 0)
        if not text and "linecache" in sys.modules:
            text = None
    return FrameSummary(
        code.co_filename, lineno, code.co_name, lookup_line=lookup_line, line=text, end_lineno=end_lineno,
        colno=colno, end_colno=end_colno, locals=frame.f_locals if capture_locals else None,
    )


class StackSummary(list):
    __module__ = "traceback"

    @classmethod
    def extract(
        cls, frame_gen: Iterable[tuple[Any, int]], *, limit: int | None = None, lookup_lines: bool = True,
        capture_locals: bool = False,
    ) -> StackSummary:
        places = _limited(frame_gen, limit)
        return cls([_summarise(frame, lineno, (None,) * 3, lookup_lines, capture_locals) for frame, lineno in places])

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> StackSummary:
        return cls([f if isinstance(f, FrameSummary) else FrameSummary(f[0], f[1], f[2], line=f[3]) for f in a_list])

    def format_frame_summary(self, frame_summary: FrameSummary, **kwargs: object) -> str | None:
        frame = frame_summary
        text = f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n'
        if frame.line and frame.colno is not None and frame.end_colno is not None:
            text += _interpreter._excerpt(frame._source(), frame.colno, frame.end_colno)
        elif frame.line:
            text += f"    {frame.line}\n"
        return text + "".join([f"    {name} = {value}\n" for name, value in sorted((frame.locals or {}).items())])

    def format(self, **kwargs: object) -> list[str]:
        runs: list[tuple[Any, list[str]]] = []
        for frame in self:
            if (text := self.format_frame_summary(frame)) is not None:
                place = frame.filename, frame.lineno, frame.name
                if not runs or runs[-1][0] != place:
                    runs.append((place, []))
                runs[-1][1].append(text)
        lines = []
        for _, texts in runs:
            lines += texts[:_REPEATS_SHOWN]
            if (hidden := len(texts) - _REPEATS_SHOWN) > 0:
                lines.append(f"  [Previous line repeated {hidden} more time{'s' if hidden > 1 else ''}]\n")
        return lines


def summarise_traceback(
    tb: Any, limit: int | None, lookup_lines: bool = True, capture_locals: bool = False
) -> StackSummary:
    stack = StackSummary()
    for entry in _limited(_entries(tb), limit):
        span = _interpreter._traceback_span(entry) if isinstance(entry, TracebackType) else (None,) * 3
        stack.append(_summarise(entry.tb_frame, entry.tb_lineno, span, lookup_lines, capture_locals))
    return stack
