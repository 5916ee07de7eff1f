"""Queues between tasks."""

from _collections import deque
from heapq import heappop, heappush

from _lazy import class_getitem

from ._line import Line
from .locks import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class QueueEmpty(Exception):
    """get_nowait found no item."""


class QueueFull(Exception):
    """put_nowait found no room."""


class QueueShutDown(Exception):
    """The queue takes no more items, or has no more to give."""


class Queue:
    __class_getitem__ = class_getitem

    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize = maxsize
        self._consumers = Line()
        self._producers = Line()
        self._unfinished_tasks = 0
        self._idle = Event()
        self._shut = False
        self._init(maxsize)

    # Subclasses in scripts override these three and use _queue, by the custom of the queue module.
    def _init(self, maxsize: int) -> None:
        self._queue: Any = deque()

    def _put(self, item: Any) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.popleft()

    def _summary(self) -> str:
        details = {"_queue": list(self._queue), "tasks": self._unfinished_tasks}
        shown = "".join(f" {name}={value!r}" for name, value in details.items() if value)
        return f"maxsize={self._maxsize!r}{shown}{' shutdown' if self._shut else ''}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x} {self._summary()}>"

    def __str__(self) -> str:
        return f"<{type(self).__name__} {self._summary()}>"

    @property
    def maxsize(self) -> int:
        return self._maxsize

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self._maxsize <= self.qsize()

    async def _wait_while(self, blocked: Callable[[], bool], line: Line) -> None:
        while blocked() and not self._shut:
            ticket = line.join()
            try:
                await ticket
            except BaseException:
                if line.leave(ticket) and not blocked():
                    line.call_next()
                raise
            line.leave(ticket)

    async def put(self, item: Any) -> None:
        if self.full():
            await self._wait_while(self.full, self._producers)
        self.put_nowait(item)

    def put_nowait(self, item: Any) -> None:
        if self._shut:
            raise QueueShutDown
        if self.full():
            raise QueueFull
        self._put(item)
        self._unfinished_tasks += 1
        self._consumers.call_next()

    async def get(self) -> Any:
        if self.empty():
            await self._wait_while(self.empty, self._consumers)
        return self.get_nowait()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueShutDown if self._shut else QueueEmpty
        item = self._get()
        self._producers.call_next()
        return item

    def task_done(self) -> None:
        if self._unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            self._idle.set()

    async def join(self) -> None:
        if self._unfinished_tasks:
            self._idle.clear()
            await self._idle.wait()

    def shutdown(self, immediate: bool = False) -> None:
        self._shut = True
        while immediate and not self.empty():
            self._get()
            if self._unfinished_tasks:
                self.task_done()
        self._consumers.call_all()
        self._producers.call_all()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _put(self, item: Any) -> None:
        heappush(self._queue, item)

    def _get(self) -> Any:
        return heappop(self._queue)


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _get(self) -> Any:
        return self._queue.pop()
