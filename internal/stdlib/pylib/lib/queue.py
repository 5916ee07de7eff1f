"""Queues. A script has one thread, so a wait that only another thread could end is a RuntimeError."""

from collections import deque
from heapq import heappop, heappush

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__all__ = ["Empty", "Full", "LifoQueue", "PriorityQueue", "Queue", "ShutDown", "SimpleQueue"]


class Empty(Exception):
    """There is no item to get."""


class Full(Exception):
    """There is no room for an item."""


class ShutDown(Exception):
    """The queue has been shut down."""


def _deadlock(method: str) -> NoReturn:
    raise RuntimeError(f"{method}() would wait for ever: coil runs a script on one thread")


def _give_up(method: str, failure: type[Exception], block: bool, timeout: float | None) -> NoReturn:
    if block:
        if timeout is None:
            _deadlock(method)
        if timeout < 0:
            raise ValueError("'timeout' must be a non-negative number")
        from time import sleep

        sleep(timeout)
    raise failure


class SimpleQueue:
    """First in, first out, with no bound."""

    __class_getitem__ = class_getitem

    def __init__(self) -> None:
        self._items: deque[Any] = deque()

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        self._items.append(item)

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        return self._items.popleft() if self._items else _give_up("get", Empty, block, timeout)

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

    # Subclasses choose an order by overriding these four.
    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def qsize(self) -> int:
        return self._qsize()

    def empty(self) -> bool:
        return self._qsize() == 0

    def full(self) -> bool:
        return self.maxsize > 0 and self._qsize() >= self.maxsize

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        if self.is_shutdown:
            raise ShutDown
        if self.full():
            _give_up("put", Full, block, timeout)
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if self._qsize():
            return self._get()
        if self.is_shutdown:
            raise ShutDown
        _give_up("get", Empty, block, timeout)

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def task_done(self) -> None:
        if not self.unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        if self.unfinished_tasks:
            _deadlock("join")

    def shutdown(self, immediate: bool = False) -> None:
        self.is_shutdown = True
        for _ in range(self._qsize() if immediate else 0):
            self._get()
            self.unfinished_tasks = max(self.unfinished_tasks - 1, 0)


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
