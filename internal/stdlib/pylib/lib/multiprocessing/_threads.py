"""A Pool's interface over concurrent.futures."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event

from _lazy import class_getitem

from . import TimeoutError  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from concurrent.futures import Future
    from typing import Any, Self


class ApplyResult:
    """The outcome of a call, once there is one."""

    __class_getitem__ = class_getitem

    def __init__(self, futures: list[Future[Any]], callback: Any, error_callback: Any) -> None:
        self._futures, self._callback, self._error_callback = futures, callback, error_callback
        self._ready, self._finished = Event(), count(1)
        self._error: BaseException | None = None
        for future in futures:
            future.add_done_callback(self._note)
        if not futures:
            self._ready.set()

    def _value(self) -> Any:
        return self._futures[0].result()

    def _note(self, future: Future[Any]) -> None:
        if future.cancelled():  # by terminate, after which there is no outcome
            return
        self._error = self._error or future.exception()
        if next(self._finished) < len(self._futures):
            return
        try:
            if self._error is None and self._callback:
                self._callback(self._value())
            elif self._error is not None and self._error_callback:
                self._error_callback(self._error)
        finally:
            self._ready.set()

    def ready(self) -> bool:
        return self._ready.is_set()

    def successful(self) -> bool:
        if not self.ready():
            raise ValueError(f"{self!r} not ready")
        return self._error is None

    def wait(self, timeout: float | None = None) -> None:
        self._ready.wait(timeout)

    def get(self, timeout: float | None = None) -> Any:
        if not self._ready.wait(timeout):
            raise TimeoutError
        if self._error is not None:
            raise self._error
        return self._value()


AsyncResult = ApplyResult


class MapResult(ApplyResult):
    """The outcome of many calls."""

    def _value(self) -> Any:
        return [future.result() for future in self._futures]


class IMapIterator:
    """The outcomes of many calls, one at a time."""

    def __init__(self, futures: list[Future[Any]], ordered: bool) -> None:
        self._left = len(futures)
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self._order = futures[::-1] if ordered else None
        self._early: set[Future[Any]] = set()
        for future in futures:
            future.add_done_callback(self._finished.put)

    def __iter__(self) -> Self:
        return self

    def __next__(self, timeout: float | None = None) -> Any:
        if not self._left:
            raise StopIteration
        try:
            while not (self._order[-1] in self._early if self._order else self._early):
                self._early.add(self._finished.get(timeout=timeout))
        except Empty:
            raise TimeoutError from None
        future = self._order.pop() if self._order else next(iter(self._early))
        self._early.remove(future)
        self._left -= 1
        return future.result()

    next = __next__


class ThreadPool:
    """Runs calls on threads. Each call is a task of its own, whatever the chunksize."""

    __module__ = "multiprocessing.pool"

    def __init__(self, processes: int | None = None, initializer: Any = None, initargs: Any = ()) -> None:
        if processes is not None and processes < 1:
            raise ValueError("Number of processes must be at least 1")
        self._executor = ThreadPoolExecutor(processes, initializer=initializer, initargs=initargs)
        self._running = True

    def _check_running(self) -> None:
        if not self._running:
            raise ValueError("Pool not running")

    def _start(self, func: Callable[..., Any], calls: Iterable[Any], /, **keywords: Any) -> list[Future[Any]]:
        self._check_running()
        return [self._executor.submit(func, *args, **keywords) for args in calls]

    def apply_async(
        self, func: Any, args: Any = (), kwds: Any = None, callback: Any = None, error_callback: Any = None
    ) -> ApplyResult:
        return ApplyResult(self._start(func, [args], **kwds or {}), callback, error_callback)

    def starmap_async(
        self, func: Any, iterable: Any, chunksize: Any = None, callback: Any = None, error_callback: Any = None
    ) -> MapResult:
        return MapResult(self._start(func, iterable), callback, error_callback)

    def map_async(
        self, func: Any, iterable: Any, chunksize: Any = None, callback: Any = None, error_callback: Any = None
    ) -> MapResult:
        return self.starmap_async(func, zip(iterable), chunksize, callback, error_callback)

    def apply(self, func: Any, args: Any = (), kwds: Any = None) -> Any:
        return self.apply_async(func, args, kwds).get()

    def map(self, func: Any, iterable: Any, chunksize: Any = None) -> list[Any]:
        return self.map_async(func, iterable).get()

    def starmap(self, func: Any, iterable: Any, chunksize: Any = None) -> list[Any]:
        return self.starmap_async(func, iterable).get()

    def imap(self, func: Any, iterable: Any, chunksize: int = 1) -> IMapIterator:
        return IMapIterator(self._start(func, zip(iterable)), ordered=True)

    def imap_unordered(self, func: Any, iterable: Any, chunksize: int = 1) -> IMapIterator:
        return IMapIterator(self._start(func, zip(iterable)), ordered=False)

    def close(self) -> None:
        self._running = False
        self._executor.shutdown(wait=False)

    def terminate(self) -> None:
        self._running = False
        self._executor.shutdown(wait=False, cancel_futures=True)

    def join(self) -> None:
        if self._running:
            raise ValueError("Pool is still running")
        self._executor.shutdown()

    def __enter__(self) -> Self:
        self._check_running()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.terminate()
