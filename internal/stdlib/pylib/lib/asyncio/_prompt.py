"""The event loop behind a top-level await, at the REPL's prompt or in a host's program.

It lasts, but runs only while an entry awaits.
"""

from contextvars import _active  # type: ignore[attr-defined]

from ._running import now
from .events import EventLoop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_loop = EventLoop()
_entry: Any = None  # the task of the latest entry
_unfinished = False  # whether run has begun and not ended


def finish(coroutine: Any) -> Any:
    """Run an entry to its end. Tasks that it started go on during later ones."""
    global _loop, _entry
    if _loop.is_closed():
        _loop = EventLoop()
    now.default_loop = _loop
    _entry = _loop.create_task(coroutine, context=_active.context)
    _entry.add_done_callback(lambda _: _loop.stop())
    try:
        _wait()
    except BaseException:  # an interrupt, a deadlock or an exit
        _entry.cancel()
        _wait()  # its finally clauses run now, not in some later entry
        raise
    return _entry.result()


def run(coroutine: Any) -> Any:
    """Finish an entry of the host's. No task goes on from an earlier one that was stopped dead."""
    global _unfinished
    if now.loop is not None:
        coroutine.close()
        raise RuntimeError("a call-back cannot await while the event loop is running")
    if _unfinished:
        _drop_tasks()
    _unfinished = True
    try:
        return finish(coroutine)
    finally:
        _unfinished = False


def _drop_tasks() -> None:
    """Mark every task as cancelled, without giving it the chance to catch that."""
    tasks = list(_loop._tasks)
    for task in tasks:
        task._coro, task._cancelled = None, True
        task._finish()
    for task in tasks:
        awaited, task._awaiting = task._awaiting, None
        if awaited is not None:
            awaited._followers.clear()
            awaited.cancel()
    _loop._ready.clear()
    _loop._timers.clear()
    _loop._turn = ()


def _wait() -> None:
    while not _entry.done():  # an earlier entry that was cut short can stop the loop too
        _loop.run_forever()


def recover() -> None:
    """Tidy up after an entry that was stopped dead, as by a limit."""
    _loop._ready[:0] = _loop._turn
    if _entry is not None and _entry is not now.task:
        _entry.cancel()
    now.loop = now.task = None
