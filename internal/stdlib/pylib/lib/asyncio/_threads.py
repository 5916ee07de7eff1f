"""Passing work and results between an event loop and other threads."""

from concurrent import futures as threaded
from contextvars import copy_context

from ._running import get_event_loop, get_running_loop
from .exceptions import CancelledError, InvalidStateError
from .futures import Future
from .tasks import ensure_future, iscoroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_COUNTERPARTS = {threaded.CancelledError: CancelledError, threaded.InvalidStateError: InvalidStateError}


def _tell(loop: Any, callback: Callable[..., object], *args: object) -> None:
    """Have a loop make a call, unless it has closed and so has nobody left to tell."""
    if not loop.is_closed():
        loop.call_soon_threadsafe(callback, *args)


def _copy_outcome(source: Any, target: Future) -> None:
    if target.done():
        return
    if source.cancelled():
        target.cancel()
    elif (error := source.exception()) is None:
        target.set_result(source.result())
    elif counterpart := _COUNTERPARTS.get(type(error)):
        target.set_exception(counterpart(*error.args).with_traceback(error.__traceback__))
    else:
        target.set_exception(error)


def wrap_future(future: Any, *, loop: Any = None) -> Future:
    """Return an asyncio future that follows one of concurrent.futures. Cancelling it cancels that."""
    if isinstance(future, Future):
        return future
    if not isinstance(future, threaded.Future):
        raise AssertionError(f"concurrent.futures.Future is expected, got {future!r}")
    loop = get_event_loop() if loop is None else loop
    follower = loop.create_future()
    follower.add_done_callback(lambda _: follower.cancelled() and future.cancel())
    future.add_done_callback(lambda _: _tell(loop, _copy_outcome, future, follower))
    return follower


def run_coroutine_threadsafe(coro: Any, loop: Any) -> threaded.Future[Any]:
    """Start a task on a loop from another thread, and return a future that threads can wait for."""
    if not iscoroutine(coro):
        raise TypeError("A coroutine object is required")
    outcome: threaded.Future[Any] = threaded.Future()

    def report(task: Future) -> None:
        if task.cancelled():
            outcome.cancel()
        if outcome.set_running_or_notify_cancel():
            if (error := task.exception()) is None:
                outcome.set_result(task.result())
            else:
                outcome.set_exception(error)

    def begin() -> None:
        try:
            task = ensure_future(coro, loop=loop)
        except Exception as error:
            if outcome.set_running_or_notify_cancel():
                outcome.set_exception(error)
            raise
        task.add_done_callback(report)
        outcome.add_done_callback(lambda _: _tell(loop, task.cancel) if outcome.cancelled() else None)

    loop.call_soon_threadsafe(begin)
    return outcome


async def to_thread(func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call func on a thread of the loop's default executor, in a copy of the current context."""
    context = copy_context()
    return await get_running_loop().run_in_executor(None, lambda: context.run(func, *args, **kwargs))


async def shut_down(executor: Any, timeout: float | None) -> None:
    """Wait for an executor's threads while the loop goes on, as their calls may need it."""
    executor.shutdown(wait=False)
    ended = wrap_future(executor._crew.disbanded())
    timer = None if timeout is None else ended.get_loop().call_later(timeout, ended._release, False)
    if await ended is False:
        from warnings import warn

        warn(f"The executor's threads did not end within {timeout} seconds.", RuntimeWarning, stacklevel=2)
    else:
        executor.shutdown(wait=True)
    if timer is not None:
        timer.cancel()
