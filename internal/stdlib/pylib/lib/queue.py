"""Queues by which threads pass work to one another."""

from _thread import _Waiter, allocate_lock  # type: ignore[attr-defined]
from collections import deque
from heapq import heappop, heappush
from threading._conditions import condition_for
from time import monotonic

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Empty", "Full", "LifoQueue", "PriorityQueue", "Queue", "ShutDown", "SimpleQueue"]


class Empty(Exception):
    """There is no item to get."""


class Full(Exception):
    """There is no room for an item."""


class ShutDown(Exception):
    """The queue has been shut down."""


def _patience(block: bool, timeout: float | None) -> float | None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    return timeout if block else 0


class SimpleQueue:
    """First in, first out, with no bound. It takes no lock, so __del__ methods and callbacks may put."""

    __class_getitem__ = class_getitem
    _awaited = "an item of a queue"

    def __init__(self) -> None:
        self._items: deque[Any] = deque()
        self._getters: deque[Any] = deque()

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        self._items.append(item)
        try:
            while self._getters and not self._getters.popleft().signal():
                pass
        except IndexError:  # another put took the last
            pass

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        timeout = _patience(block, timeout)
        deadline = timeout and monotonic() + timeout
        while True:
            try:
                return self._items.popleft()
            except IndexError:
                pass
            if timeout is not None and timeout <= 0:
                raise Empty
            if not self._await_item(timeout):
                timeout = 0
            elif deadline:
                timeout = deadline - monotonic()

    def _await_item(self, timeout: float | None) -> bool:
        waiter = _Waiter()
        self._getters.append(waiter)
        try:
            return bool(self._items) or waiter.wait(timeout, self._awaited)  # one may have come just before
        finally:
            if waiter in self._getters:
                try:
                    self._getters.remove(waiter)
                except ValueError:  # a put has just taken it out
                    pass

    def put_nowait(self, item: Any) -> None:
        self.put(item)

    def get_nowait(self) -> Any:
        return self.get(False)


class Queue:
    """First in, first out, holding at most maxsize items if that is positive."""

    __class_getitem__ = class_getitem

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks, self.is_shutdown = maxsize, 0, False
        self._init(maxsize)
        self.mutex = allocate_lock()
        self.not_empty = condition_for("an item of a queue", self.mutex)
        self.not_full = condition_for("room in a queue", self.mutex)
        self.all_tasks_done = condition_for("a queue's tasks to be done", self.mutex)

    # Subclasses choose an order by overriding these four, which are called with the mutex held.
    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def _is_full(self) -> bool:
        return self.maxsize > 0 and self._qsize() >= self.maxsize

    def qsize(self) -> int:
        with self.mutex:
            return self._qsize()

    def empty(self) -> bool:
        with self.mutex:
            return self._qsize() == 0

    def full(self) -> bool:
        with self.mutex:
            return self._is_full()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        with self.mutex:
            if self.maxsize > 0 and not self.is_shutdown:
                timeout = _patience(block, timeout)
                if self._is_full() and not (
                    block and self.not_full.wait_for(lambda: self.is_shutdown or not self._is_full(), timeout)
                ):
                    raise Full
            if self.is_shutdown:
                raise ShutDown
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty.notify()

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        timeout = _patience(block, timeout)
        with self.mutex:
            if not self._qsize():
                if block:
                    self.not_empty.wait_for(lambda: self.is_shutdown or self._qsize(), timeout)
                if not self._qsize():
                    raise ShutDown if self.is_shutdown else Empty
            item = self._get()
            self.not_full.notify()
            return item

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def task_done(self) -> None:
        with self.mutex:
            if self.unfinished_tasks <= 0:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            if not self.unfinished_tasks:
                self.all_tasks_done.notify_all()

    def join(self) -> None:
        """Wait until task_done has been called for every item that was put."""
        with self.mutex:
            self.all_tasks_done.wait_for(lambda: not self.unfinished_tasks)

    def shutdown(self, immediate: bool = False) -> None:
        """Refuse more items. Getting is refused too once the rest are gone, and immediate drops them."""
        with self.mutex:
            self.is_shutdown = True
            for _ in range(self._qsize() if immediate else 0):
                self._get()
                self.unfinished_tasks = max(self.unfinished_tasks - 1, 0)
            for condition in (self.not_empty, self.not_full, self.all_tasks_done):
                condition.notify_all()


class LifoQueue(Queue):
    """Last in, first out."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    """Least first."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)
