"""Describes the frames of the call stack and of tracebacks."""

import sys
from collections import namedtuple

from . import CO_VARARGS, CO_VARKEYWORDS, isasyncgen, iscode, isframe, isgenerator, istraceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

Arguments = namedtuple("Arguments", "args varargs varkw")
ArgInfo = namedtuple("ArgInfo", "args varargs keywords locals")
Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", defaults=(None, None, None, None))


class _Positioned(tuple):
    """Gives a named tuple the further attribute positions."""

    positions: Positions | None = None

    def __new__(cls, *args: Any, positions: Positions | None = None, **kwargs: Any) -> Any:
        self = super().__new__(cls, *args, **kwargs)
        self.positions = positions
        return self

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, positions={self.positions!r})"


_Traceback: Any = namedtuple("_Traceback", "filename lineno function code_context index")
_FrameInfo: Any = namedtuple("_FrameInfo", "frame filename lineno function code_context index")


class Traceback(_Positioned, _Traceback):
    pass


class FrameInfo(_Positioned, _FrameInfo):
    pass


def getlineno(frame: Any) -> int:
    return frame.f_lineno


def _positions(place: Any, code: Any, lineno: int) -> Positions:
    if istraceback(place):
        return Positions(lineno, *sys._traceback_span(place))  # type: ignore[attr-defined]
    from itertools import islice

    found = next(islice(code.co_positions(), max(place.f_lasti, 0) // 2, None), None)
    return Positions(*found) if found and found[0] == lineno else Positions(lineno)


def getframeinfo(frame: Any, context: int = 1) -> Traceback:
    """Describe a frame, or the first entry of a traceback, with that many lines of source around it."""
    if not isframe(frame) and not istraceback(frame):
        raise TypeError(f"{frame!r} is not a frame or traceback object")
    code, lineno = (frame.tb_frame.f_code, frame.tb_lineno) if istraceback(frame) else (frame.f_code, frame.f_lineno)
    shown = index = None
    if context > 0:
        from ._source import _file_lines

        if lines := _file_lines(code):
            start = max(0, min(lineno - 1 - context // 2, len(lines) - context))
            shown, index = lines[start:start + context], lineno - 1 - start
    return Traceback(code.co_filename, lineno, code.co_name, shown, index, positions=_positions(frame, code, lineno))


def _info(frame: Any, place: Any, context: int) -> FrameInfo:
    found = getframeinfo(place, context)
    return FrameInfo(frame, *found, positions=found.positions)


def getouterframes(frame: Any, context: int = 1) -> list[FrameInfo]:
    frames = []
    while frame is not None:
        frames.append(_info(frame, frame, context))
        frame = frame.f_back
    return frames


def getinnerframes(tb: Any, context: int = 1) -> list[FrameInfo]:
    frames = []
    while tb is not None:
        frames.append(_info(tb.tb_frame, tb, context))
        tb = tb.tb_next
    return frames


def stack(context: int = 1) -> list[FrameInfo]:
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list[FrameInfo]:
    return getinnerframes(sys.exc_info()[2], context)


def getargs(co: Any) -> Arguments:
    if not iscode(co):
        raise TypeError(f"{co!r} is not a code object")
    count = co.co_argcount + co.co_kwonlyargcount
    rest = iter(co.co_varnames[count:])
    starred = [next(rest) if co.co_flags & flag else None for flag in (CO_VARARGS, CO_VARKEYWORDS)]
    return Arguments(list(co.co_varnames[:count]), *starred)


def getargvalues(frame: Any) -> ArgInfo:
    return ArgInfo(*getargs(frame.f_code), frame.f_locals)


def formatargvalues(
    args: list[str], varargs: str | None, varkw: str | None, locals: Any, formatarg: Any = str,
    formatvarargs: Any = "*{}".format, formatvarkw: Any = "**{}".format, formatvalue: Any = "={!r}".format,
) -> str:
    """Show what getargvalues returned. An argument that the optimiser has released is shown without a value."""
    named = [*[(name, formatarg) for name in args], (varargs, formatvarargs), (varkw, formatvarkw)]
    parts = [show(name) + (formatvalue(locals[name]) if name in locals else "") for name, show in named if name]
    return f"({', '.join(parts)})"


def _variables(frame: Any) -> Any:
    return {} if frame is None else frame.f_locals


def getgeneratorlocals(generator: Any) -> Any:
    if not isgenerator(generator):
        raise TypeError(f"{generator!r} is not a Python generator")
    return _variables(generator.gi_frame)


def getcoroutinelocals(coroutine: Any) -> Any:
    return _variables(getattr(coroutine, "cr_frame", None))


def getasyncgenlocals(agen: Any) -> Any:
    if not isasyncgen(agen):
        raise TypeError(f"{agen!r} is not a Python async generator")
    return _variables(agen.ag_frame)
