"""Which loop and task are running on this thread, and the callbacks that a loop queues."""

from contextvars import _active  # type: ignore[attr-defined]

from _settings import keep_slots, per_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Now:
    __slots__ = ("loop", "task", "default_loop")

    def __init__(self) -> None:
        self.loop: Any = None
        self.task: Any = None
        self.default_loop: Any = None


now = _Now()
keep_slots(now, *_Now.__slots__)
for _slot in _Now.__slots__:
    per_thread(now, _slot, None)


def _get_running_loop() -> Any:
    return now.loop


def get_running_loop() -> Any:
    loop = now.loop
    if loop is None:
        raise RuntimeError("no running event loop")
    return loop


def get_event_loop() -> Any:
    loop = now.loop or now.default_loop
    if loop is None:
        from threading import current_thread

        raise RuntimeError(f"There is no current event loop in thread {current_thread().name!r}.")
    return loop


def set_event_loop(loop: Any) -> None:
    now.default_loop = loop


class Handle:
    """A call that a loop will make. Whatever a loop queues, a Handle or a Task, has _run."""

    __slots__ = ("_callback", "_args", "_loop", "_context")

    def __init__(self, callback: Callable[..., Any], args: tuple[Any, ...], loop: Any, context: Any = None) -> None:
        self._callback: Callable[..., Any] | None = callback  # None once cancelled
        self._args = args
        self._loop = loop
        self._context = _active.context.copy() if context is None else context

    def cancel(self) -> None:
        self._callback = None
        self._args = ()

    def cancelled(self) -> bool:
        return self._callback is None

    def get_context(self) -> Any:
        return self._context

    def _run(self) -> None:
        callback = self._callback
        if callback is None:
            return
        outer = _active.context
        _active.context = self._context
        try:
            callback(*self._args)
        except (SystemExit, KeyboardInterrupt):
            raise
        except BaseException as error:
            from ._describe import call_text

            message = f"Exception in callback {call_text(callback, self._args)}"
            self._loop.call_exception_handler({"message": message, "exception": error, "handle": self})
        finally:
            _active.context = outer

    def __repr__(self) -> str:
        from ._describe import handle_text

        return handle_text(self)


class TimerHandle(Handle):
    __slots__ = ("_when",)
    _when: float

    def when(self) -> float:
        return self._when
