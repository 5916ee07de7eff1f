"""What becomes of an exception that ends a thread, and the functions that trace new threads."""

import sys
import threading
from operator import itemgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

installed: dict[str, Any] = {}  # by the name of the function of sys that each new thread passes it to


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


def settrace(func: Any) -> None:
    installed["settrace"] = func


def setprofile(func: Any) -> None:
    installed["setprofile"] = func


def settrace_all_threads(func: Any) -> None:
    sys.settrace(func)
    settrace(func)


def setprofile_all_threads(func: Any) -> None:
    sys.setprofile(func)
    setprofile(func)


def gettrace() -> Any:
    return installed.get("settrace")


def getprofile() -> Any:
    return installed.get("setprofile")
