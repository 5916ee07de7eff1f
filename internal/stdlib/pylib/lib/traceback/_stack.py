"""Stacks of frames, reduced to what is needed to print them."""

import sys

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


class FrameSummary:
    __module__ = "traceback"

    def __init__(
        self, filename: str, lineno: int | None, name: str, *, lookup_line: bool = True,
        locals: dict[str, Any] | None = None, line: str | None = None, end_lineno: int | None = None,
        colno: int | None = None, end_colno: int | None = None,
    ) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.line = (line or "").strip()
        self.end_lineno = lineno if end_lineno is None else end_lineno
        self.colno, self.end_colno = colno, end_colno
        self.locals = {name: repr(value) for name, value in locals.items()} if locals else None
        self._excerpt: str | None = None  # the source with carets, when the summary came from a traceback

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


def _summarise(frame: Any, lineno: int) -> FrameSummary:
    code = frame.f_code
    return FrameSummary(code.co_filename, lineno, code.co_name, line=_interpreter._source_line(code, lineno))


def refuse_locals(capture_locals: bool) -> None:
    if capture_locals:
        raise NotImplementedError("capture_locals is not supported: frames in coil have no f_locals")


class StackSummary(list):
    __module__ = "traceback"

    @classmethod
    def extract(
        cls, frame_gen: Iterable[tuple[Any, int]], *, limit: int | None = None, lookup_lines: bool = True,
        capture_locals: bool = False,
    ) -> StackSummary:
        refuse_locals(capture_locals)
        return cls([_summarise(frame, lineno) for frame, lineno in _limited(frame_gen, limit)])

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> StackSummary:
        return cls([f if isinstance(f, FrameSummary) else FrameSummary(f[0], f[1], f[2], line=f[3]) for f in a_list])

    def format_frame_summary(self, frame_summary: FrameSummary) -> str | None:
        frame = frame_summary
        text = f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n'
        text += frame._excerpt or (f"    {frame.line}\n" if frame.line else "")
        return text + "".join([f"    {name} = {value}\n" for name, value in sorted((frame.locals or {}).items())])

    def format(self) -> list[str]:
        runs: list[tuple[Any, list[str]]] = []
        for frame in self:
            if (text := self.format_frame_summary(frame)) is not None:
                if not runs or runs[-1][0] != frame[:3]:
                    runs.append((frame[:3], []))
                runs[-1][1].append(text)
        lines = []
        for _, texts in runs:
            lines += texts[:_REPEATS_SHOWN]
            if (hidden := len(texts) - _REPEATS_SHOWN) > 0:
                lines.append(f"  [Previous line repeated {hidden} more time{'s' if hidden > 1 else ''}]\n")
        return lines


def summarise_traceback(tb: Any, limit: int | None) -> StackSummary:
    stack = StackSummary()
    for entry in _limited(_entries(tb), limit):
        frame = _summarise(entry.tb_frame, entry.tb_lineno)
        frame._excerpt = _interpreter._traceback_entry(entry).partition("\n")[2]
        stack.append(frame)
    return stack
