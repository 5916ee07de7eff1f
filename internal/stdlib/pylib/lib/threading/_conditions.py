"""Waiting until another thread says so."""

from _thread import LockType, RLock, _Waiter  # type: ignore[attr-defined]
from time import monotonic

from _collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def deprecated(old: str, advice: str) -> None:
    from warnings import warn

    warn(f"{old}() is deprecated, {advice} instead", DeprecationWarning, stacklevel=3)


def describe(primitive: object, state: str) -> str:
    cls = type(primitive)
    return f"<{cls.__module__}.{cls.__qualname__} at {id(primitive):#x}: {state}>"


class Condition:
    """A lock, and a line of threads that have let go of it until they are notified."""

    __module__ = "threading"
    _awaited = "a condition"  # as the message of a deadlock names it

    def __init__(self, lock: Any = None) -> None:
        self._lock: Any = RLock() if lock is None else lock
        self.acquire, self.release = self._lock.acquire, self._lock.release
        self._reentrant = hasattr(self._lock, "_release_save")
        self._waiters: deque[Any] = deque()

    def __enter__(self) -> Any:
        return self._lock.__enter__()

    def __exit__(self, kind: object = None, error: object = None, traceback: object = None, /) -> Any:
        return self._lock.__exit__(kind, error, traceback)

    def __repr__(self) -> str:
        return f"<Condition({self._lock}, {len(self._waiters)})>"

    def locked(self) -> bool:
        return self._lock.locked()

    def _is_owned(self) -> bool:
        lock = self._lock
        if type(lock) is LockType:
            return lock.locked()
        if hasattr(lock, "_is_owned"):
            return lock._is_owned()
        if was_free := lock.acquire(False):
            lock.release()
        return not was_free

    def wait(self, timeout: float | None = None) -> bool:
        """Release the lock until notified, and return False if the timeout came first."""
        if not self._is_owned():
            raise RuntimeError("cannot wait on un-acquired lock")
        lock, waiter, notified = self._lock, _Waiter(), False
        self._waiters.append(waiter)
        depth = lock._release_save() if self._reentrant else lock.release()
        try:
            notified = waiter.wait(timeout, self._awaited)
        finally:
            if self._reentrant:
                lock._acquire_restore(depth)
            elif type(lock) is LockType:
                lock.__enter__()  # unlike acquire, this is undone if the thread is cut short
            else:
                lock.acquire()
            if not notified and waiter in self._waiters:
                self._waiters.remove(waiter)
        return notified

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        """Wait until predicate() is true or the time is up, and return its last result."""
        if result := predicate():
            return result
        deadline = None if timeout is None else monotonic() + timeout
        while True:
            notified = self.wait(timeout)
            if (result := predicate()) or not notified:
                return result
            if deadline is not None and (timeout := deadline - monotonic()) <= 0:
                return result

    def notify(self, n: int = 1) -> None:
        """Wake the n threads that have waited longest."""
        if not self._is_owned():
            raise RuntimeError("cannot notify on un-acquired lock")
        waiters = self._waiters
        while waiters and n > 0:
            n -= waiters.popleft().signal()

    def notify_all(self) -> None:
        self.notify(len(self._waiters))

    def notifyAll(self) -> None:
        deprecated("notifyAll", "use notify_all()")
        self.notify_all()


def condition_for(awaited: str, lock: Any = None) -> Condition:
    condition = Condition(LockType() if lock is None else lock)
    condition._awaited = awaited
    return condition


class Event:
    """A flag that threads can wait for."""

    __module__ = "threading"

    def __init__(self) -> None:
        self._cond = condition_for("an event")
        self._flag = False

    def __repr__(self) -> str:
        return describe(self, "set" if self._flag else "unset")

    def is_set(self) -> bool:
        return self._flag

    def isSet(self) -> bool:
        deprecated("isSet", "use is_set()")
        return self.is_set()

    def set(self) -> None:
        with self._cond:
            self._flag = True
            self._cond.notify_all()

    def clear(self) -> None:
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        """Wait until the flag is set, and return False if the timeout came first."""
        with self._cond:
            return self._flag or self._cond.wait(timeout)
