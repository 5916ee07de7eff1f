"""Describes the frames of the call stack and of tracebacks."""

import sys
from collections import namedtuple

from . import istraceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

Traceback = namedtuple("Traceback", "filename lineno function code_context index")
FrameInfo = namedtuple("FrameInfo", "frame filename lineno function code_context index")


def getlineno(frame: Any) -> int:
    return frame.f_lineno


def getframeinfo(frame: Any, context: int = 1) -> Traceback:
    """Describe a frame, or the first entry of a traceback, without the source around it."""
    code, lineno = (frame.tb_frame.f_code, frame.tb_lineno) if istraceback(frame) else (frame.f_code, frame.f_lineno)
    return Traceback(code.co_filename, lineno, code.co_name, None, None)


def getouterframes(frame: Any, context: int = 1) -> list[FrameInfo]:
    frames = []
    while frame is not None:
        frames.append(FrameInfo(frame, *getframeinfo(frame, context)))
        frame = frame.f_back
    return frames


def getinnerframes(tb: Any, context: int = 1) -> list[FrameInfo]:
    frames = []
    while tb is not None:
        frames.append(FrameInfo(tb.tb_frame, *getframeinfo(tb, context)))
        tb = tb.tb_next
    return frames


def stack(context: int = 1) -> list[FrameInfo]:
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list[FrameInfo]:
    return getinnerframes(sys.exc_info()[2], context)
