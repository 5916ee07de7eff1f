"""The event loop behind await at the REPL's prompt. It lasts, but runs only while an entry awaits."""

from contextvars import _active  # type: ignore[attr-defined]

from ._running import now
from .events import EventLoop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_loop = EventLoop()
_entry: Any = None  # the task of the latest entry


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
    except KeyboardInterrupt:
        _entry.cancel()
        _wait()  # its finally clauses run now, not in some later entry
        raise
    return _entry.result()


def _wait() -> None:
    while not _entry.done():  # an earlier entry that was cut short can stop the loop too
        _loop.run_forever()


def recover() -> None:
    """Tidy up after an entry that was stopped dead, as by a limit."""
    _loop._ready[:0] = _loop._turn
    if _entry is not None and _entry is not now.task:
        _entry.cancel()
    now.loop = now.task = None
