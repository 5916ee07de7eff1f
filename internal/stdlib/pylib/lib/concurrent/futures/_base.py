"""Futures, waiting for several, and what all executors share."""

from builtins import TimeoutError as TimeoutError
from collections import deque, namedtuple
from itertools import islice
from queue import Empty, SimpleQueue
from threading import RLock
from threading._conditions import condition_for
from time import monotonic

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"
PENDING, RUNNING, FINISHED = "PENDING", "RUNNING", "FINISHED"
CANCELLED, CANCELLED_AND_NOTIFIED = "CANCELLED", "CANCELLED_AND_NOTIFIED"

DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")


class Error(Exception):
    """The base of the errors that are particular to futures."""


class CancelledError(Error):
    """The future was cancelled."""


class InvalidStateError(Error):
    """The future's state does not allow that."""


class BrokenExecutor(RuntimeError):
    """The executor can run nothing more."""


def log_failure(message: str) -> None:
    import logging

    logging.getLogger("concurrent.futures").exception(message)


class Future:
    """The outcome of a call, which may be still to come."""

    __class_getitem__ = class_getitem

    def __init__(self) -> None:
        self._condition = condition_for("a future", RLock())
        self._state = PENDING
        self._result: Any = None
        self._exception: BaseException | None = None
        self._waiters: list[SimpleQueue[Future]] = []  # each is given this future when it is done
        self._done_callbacks: list[Callable[[Any], object]] = []

    def __repr__(self) -> str:
        state = "cancelled" if self.cancelled() else self._state.lower()
        if self._exception is not None:
            state += f" raised {type(self._exception).__name__}"
        elif self._state == FINISHED:
            state += f" returned {type(self._result).__name__}"
        return f"<{type(self).__name__} at {id(self):#x} state={state}>"

    def cancelled(self) -> bool:
        return self._state in (CANCELLED, CANCELLED_AND_NOTIFIED)

    def running(self) -> bool:
        return self._state == RUNNING

    def done(self) -> bool:
        return self._is_settled()

    def _is_settled(self) -> bool:
        return self._state not in (PENDING, RUNNING)

    def _is_over(self) -> bool:
        """For wait and as_completed, a cancelled future is done only once its executor has come to it."""
        return self._state in (FINISHED, CANCELLED_AND_NOTIFIED)

    def _settle(self, state: str) -> None:
        self._state = state
        self._condition.notify_all()
        while self._waiters and self._is_over():
            self._waiters.pop(0).put(self)

    def _invoke_callbacks(self) -> None:
        callbacks, self._done_callbacks = self._done_callbacks, []
        for callback in callbacks:
            self._call_back(callback)

    def _call_back(self, callback: Callable[[Any], object]) -> None:
        try:
            callback(self)
        except Exception:
            log_failure(f"exception calling callback for {self!r}")

    def cancel(self) -> bool:
        """Cancel the call unless it has begun, and return whether it is cancelled."""
        with self._condition:
            if self._state != PENDING:
                return self.cancelled()
            self._settle(CANCELLED)
        self._invoke_callbacks()
        return True

    def add_done_callback(self, fn: Callable[[Any], object]) -> None:
        with self._condition:
            if not self._is_settled():
                self._done_callbacks.append(fn)
                return
        self._call_back(fn)

    def _await(self, timeout: float | None) -> None:
        if not self._is_settled():
            with self._condition:
                if not self._condition.wait_for(self._is_settled, timeout):
                    raise TimeoutError
        if self._state != FINISHED:
            raise CancelledError

    def result(self, timeout: float | None = None) -> Any:
        """Wait for the call, and return what it returned or raise what it raised."""
        self._await(timeout)
        if self._exception is not None:
            raise self._exception
        return self._result

    def exception(self, timeout: float | None = None) -> BaseException | None:
        """Wait for the call, and return what it raised, if anything."""
        self._await(timeout)
        return self._exception

    def set_running_or_notify_cancel(self) -> bool:
        """Return whether an executor should go ahead with the call, which can then no longer be cancelled."""
        with self._condition:
            if self._state == PENDING:
                self._state = RUNNING
            elif self._state == CANCELLED:
                self._settle(CANCELLED_AND_NOTIFIED)
            else:
                raise RuntimeError("Future in unexpected state")
            return self._state == RUNNING

    def _finish(self, result: Any, exception: BaseException | None) -> None:
        with self._condition:
            if self._is_settled():
                raise InvalidStateError(f"{self._state}: {self!r}")
            self._result, self._exception = result, exception
            self._settle(FINISHED)
        self._invoke_callbacks()

    def set_result(self, result: Any) -> None:
        self._finish(result, None)

    def set_exception(self, exception: BaseException | None) -> None:
        self._finish(None, exception)


def _deadline(timeout: float | None) -> float | None:
    return None if timeout is None else monotonic() + timeout


def _time_left(deadline: float | None) -> float | None:
    return None if deadline is None else max(deadline - monotonic(), 0)


class _Arrivals:
    """Follows some futures, and gives each out once it is done."""

    def __init__(self, futures: Iterable[Future], timeout: float | None) -> None:
        self._deadline = _deadline(timeout)
        self.pending = dict.fromkeys(futures)
        self.done: SimpleQueue[Future] = SimpleQueue()
        self.done._awaited = "a future"  # type: ignore[attr-defined]
        for future in self.pending:
            with future._condition:
                if future._is_over():
                    self.done.put(future)
                else:
                    future._waiters.append(self.done)

    def take(self) -> Future:
        future = self.done.get(timeout=_time_left(self._deadline))
        del self.pending[future]
        return future

    def close(self) -> None:
        for future in self.pending:
            with future._condition:
                if self.done in future._waiters:
                    future._waiters.remove(self.done)


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> Iterator[Future]:
    """Yield each future once, when it is done."""
    arrivals = _Arrivals(fs, timeout)
    total = len(arrivals.pending)
    del fs  # so that a future which has been yielded can die
    try:
        while arrivals.pending:
            yield arrivals.take()
    except Empty:
        raise TimeoutError(f"{len(arrivals.pending)} (of {total}) futures unfinished") from None
    finally:
        arrivals.close()


def wait(fs: Iterable[Future], timeout: float | None = None, return_when: str = ALL_COMPLETED) -> DoneAndNotDoneFutures:
    """Wait for the futures as return_when says, and return the sets of those that are done and not done."""
    futures = list(fs)
    arrivals = _Arrivals(futures, timeout)
    try:
        if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
            raise ValueError(f"Invalid return condition: {return_when!r}")
        while arrivals.pending:
            failed = arrivals.take()._exception is not None
            if return_when == FIRST_COMPLETED or failed and return_when == FIRST_EXCEPTION:
                break
    except Empty:
        pass
    finally:
        arrivals.close()
    done = {future for future in futures if future._is_over()}
    return DoneAndNotDoneFutures(done, set(futures) - done)


def _results(futures: deque[Future], more: Iterator[Future], deadline: float | None) -> Iterator[Any]:
    """Yield results in order, taking one more future for each. If that is broken off, cancel the rest."""
    try:
        while futures:
            futures.extend(islice(more, 1))
            futures[0]._await(_time_left(deadline))
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


class Executor:
    """Something that runs calls. A subclass defines submit."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
        raise NotImplementedError

    def map(
        self, fn: Callable[..., Any], *iterables: Iterable[Any], timeout: float | None = None, chunksize: int = 1,
        buffersize: int | None = None,
    ) -> Iterator[Any]:
        """Submit a call for each item, or keep buffersize of them under way, and yield the results in order."""
        if buffersize is not None and not isinstance(buffersize, int):
            raise TypeError("buffersize must be an integer or None")
        if buffersize is not None and buffersize < 1:
            raise ValueError("buffersize must be None or > 0")
        deadline = _deadline(timeout)
        calls = (self.submit(fn, *args) for args in zip(*iterables))
        begun = deque(islice(calls, buffersize))
        return _results(begun, calls if buffersize else iter(()), deadline)  # calls keeps the executor alive

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Accept no more calls. With wait, return when those that were submitted have ended."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exc_type: object, exc_val: object, exc_tb: object) -> None:
        self.shutdown(wait=True)
