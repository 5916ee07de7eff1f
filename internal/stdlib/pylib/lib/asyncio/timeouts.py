"""Deadlines, which cancel a task and turn the cancellation into TimeoutError."""

from ._running import get_running_loop, now
from .exceptions import CancelledError
from .futures import Future
from .tasks import ensure_future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Timeout:
    def __init__(self, when: float | None) -> None:
        self._deadline = when
        self._phase = "created"  # then active, and either finished or expiring and expired
        self._timer: Any = None

    def when(self) -> float | None:
        return self._deadline

    def expired(self) -> bool:
        return self._phase in ("expiring", "expired")

    def reschedule(self, when: float | None) -> None:
        if self._phase == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._phase != "active":
            raise RuntimeError(f"Cannot change state of {self._phase} Timeout")
        self._deadline = when
        self._disarm()
        if when is not None:
            loop = self._task._loop
            self._timer = loop.call_at(when, self._expire) if when > loop.time() else loop.call_soon(self._expire)

    def _disarm(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _expire(self) -> None:
        self._phase = "expiring"
        self._task.cancel()

    async def __aenter__(self) -> Timeout:
        if self._phase != "created":
            raise RuntimeError("Timeout has already been entered")
        if now.task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._task = now.task
        self._earlier_requests = self._task.cancelling()
        self._phase = "active"
        self.reschedule(self._deadline)
        return self

    async def __aexit__(self, kind: type | None, error: BaseException | None, traceback: object) -> None:
        self._disarm()
        if self._phase != "expiring":
            self._phase = "finished"
            return
        self._phase = "expired"
        cancelled_by_others = self._task.uncancel() > self._earlier_requests
        if cancelled_by_others or error is None:
            return
        if isinstance(error, CancelledError):
            raise TimeoutError from error
        for failure in (error, *(error.exceptions if isinstance(error, ExceptionGroup) else ())):
            _blame_timeout(failure)

    def __repr__(self) -> str:
        detail = ""
        if self._phase == "active":
            detail = f" when={None if self._deadline is None else round(self._deadline, 3)}"
        return f"<Timeout [{self._phase}]{detail}>"


def _blame_timeout(error: BaseException) -> None:
    """Show, in the chain of an error raised while handling our cancellation, that time ran out."""
    while (earlier := error.__context__) is not None:
        if isinstance(earlier, CancelledError):
            link = error.__context__ = TimeoutError()
            link.__cause__ = link.__context__ = earlier
            return
        error = earlier


def timeout(delay: float | None) -> Timeout:
    loop = get_running_loop()
    return Timeout(None if delay is None else loop.time() + delay)


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


async def wait_for(fut: Any, timeout: float | None) -> Any:
    if timeout is None or timeout > 0:
        async with Timeout(None if timeout is None else get_running_loop().time() + timeout):
            return await fut
    # With no time at all, a coroutine is cancelled before its first step.
    future = ensure_future(fut)
    if future.done():
        return future.result()
    ended = Future()
    future.add_done_callback(ended._release)
    future.cancel()
    await ended
    try:
        return future.result()
    except CancelledError as cancelled:
        raise TimeoutError from cancelled
