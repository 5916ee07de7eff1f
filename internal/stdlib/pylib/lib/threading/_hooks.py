"""What becomes of an exception that ends a thread."""

import sys
import threading
from operator import itemgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ExceptHookArgs(tuple):
    """The argument of excepthook."""

    __module__ = "_thread"
    __slots__ = ()
    __match_args__ = ("exc_type", "exc_value", "exc_traceback", "thread")
    exc_type, exc_value, exc_traceback, thread = (property(itemgetter(i)) for i in range(4))


def excepthook(args: Any, /) -> None:
    """Print the traceback of an exception that ended a thread, unless it is SystemExit."""
    if args.exc_type is SystemExit:
        return
    stream = sys.stderr or getattr(args.thread, "_stderr", None)
    if stream is not None:
        from traceback import format_exception

        name = threading.get_ident() if args.thread is None else args.thread.name
        lines = format_exception(args.exc_type, args.exc_value, args.exc_traceback)
        stream.write(f"Exception in thread {name}:\n{''.join(lines)}")
        stream.flush()


__excepthook__ = excepthook


def report(thread: object, error: BaseException) -> None:
    try:
        hook = getattr(threading, "excepthook", None) or excepthook
        hook(ExceptHookArgs((type(error), error, error.__traceback__, thread)))
    except Exception as failure:
        failure.__suppress_context__ = True
        print("Exception in threading.excepthook:", file=sys.stderr, flush=True)
        sys.excepthook(type(failure), failure, failure.__traceback__)


def report_unraisable(function: object, error: BaseException) -> None:
    """Report the exception that ended a thread of _thread's."""
    from types import SimpleNamespace

    sys.unraisablehook(SimpleNamespace(
        exc_type=type(error), exc_value=error, exc_traceback=error.__traceback__, object=None,
        err_msg=f"Exception ignored in thread started by {function!r}",
    ))


def settrace(func: Any) -> None:
    """Accept only None, as sys.settrace does."""
    sys.settrace(func)


def gettrace() -> None:
    """Return None: no function can be set."""


setprofile = settrace_all_threads = setprofile_all_threads = settrace
getprofile = gettrace
