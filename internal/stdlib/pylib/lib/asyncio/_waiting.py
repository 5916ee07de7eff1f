"""Awaiting some futures out of many, and awaiting one without cancelling it."""

from ._running import get_event_loop, get_running_loop
from .futures import Future
from .queues import Queue
from .tasks import ensure_future, iscoroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"


async def wait(
    fs: Iterable[Future], *, timeout: float | None = None, return_when: str = ALL_COMPLETED
) -> tuple[set[Future], set[Future]]:
    if isinstance(fs, Future) or iscoroutine(fs):
        raise TypeError(f"expect a list of futures, not {type(fs).__name__}")
    watched = dict.fromkeys(fs)
    if not watched:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(map(iscoroutine, watched)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    loop = get_running_loop()
    enough = Future(loop=loop)
    outstanding = len(watched)

    def count(future: Future) -> None:
        nonlocal outstanding
        outstanding -= 1
        failed = return_when == FIRST_EXCEPTION and not future.cancelled() and future.exception() is not None
        if failed or not outstanding or return_when == FIRST_COMPLETED:
            enough._release()

    timer = None if timeout is None else loop.call_later(timeout, enough._release)
    for future in watched:
        future.add_done_callback(count)
    try:
        await enough
    finally:
        if timer is not None:
            timer.cancel()
        for future in watched:
            future.remove_done_callback(count)
    return {f for f in watched if f.done()}, {f for f in watched if not f.done()}


class _Completions:
    """Yields futures as they finish under `async for`, and awaitables of their results under `for`."""

    def __init__(self, awaitables: Iterable[Any], timeout: float | None) -> None:
        loop = get_event_loop()
        self._arrivals = Queue()  # None stands for a future that ran out of time
        self._running = dict.fromkeys(ensure_future(a, loop=loop) for a in dict.fromkeys(awaitables))
        self._unclaimed = len(self._running)
        for future in self._running:
            future.add_done_callback(self._arrive)
        self._timer = loop.call_later(timeout, self._give_up) if self._running and timeout is not None else None

    def _arrive(self, future: Future) -> None:
        if future in self._running:
            del self._running[future]
            self._arrivals.put_nowait(future)
            if self._timer is not None and not self._running:
                self._timer.cancel()

    def _give_up(self) -> None:
        for future in self._running:
            future.remove_done_callback(self._arrive)
            self._arrivals.put_nowait(None)
        self._running.clear()

    async def _take(self, unwrap: bool) -> Any:
        future = await self._arrivals.get()
        if future is None:
            raise TimeoutError
        return future.result() if unwrap else future

    def __iter__(self) -> _Completions:
        return self

    __aiter__ = __iter__

    def __next__(self) -> Any:
        if not self._unclaimed:
            raise StopIteration
        self._unclaimed -= 1
        return self._take(True)

    async def __anext__(self) -> Future:
        if not self._unclaimed:
            raise StopAsyncIteration
        self._unclaimed -= 1
        return await self._take(False)


def as_completed(fs: Iterable[Any], *, timeout: float | None = None) -> _Completions:
    if hasattr(type(fs), "__await__"):
        raise TypeError(f"expects an iterable of awaitables, not {type(fs).__name__}")
    return _Completions(fs, timeout)


def shield(arg: Any) -> Future:
    protected = ensure_future(arg)
    if protected.done():
        return protected
    proxy = Future(loop=protected._loop)

    def relay(_: Future) -> None:
        if proxy.done():
            return
        if protected.cancelled():
            proxy.cancel()
        elif protected.exception() is not None:
            proxy.set_exception(protected.exception())
        else:
            proxy.set_result(protected.result())

    protected.add_done_callback(relay)
    proxy.add_done_callback(lambda _: protected.remove_done_callback(relay))
    return proxy
