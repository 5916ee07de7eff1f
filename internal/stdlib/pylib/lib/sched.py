"""Calls that run at set times."""

import heapq
import time
from collections import namedtuple
from itertools import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["scheduler"]

Event = namedtuple("Event", "time priority sequence action argument kwargs")


class scheduler:
    """Events run in order of time, then of priority, lowest first, then of entry."""

    def __init__(
        self, timefunc: Callable[[], Any] = time.monotonic, delayfunc: Callable[[Any], object] = time.sleep
    ) -> None:
        self.timefunc, self.delayfunc = timefunc, delayfunc
        self._queue: list[Event] = []
        self._numbers = count()

    def enterabs(self, time: Any, priority: Any, action: Any, argument: Any = (), kwargs: Any = None) -> Event:
        event = Event(time, priority, next(self._numbers), action, argument, {} if kwargs is None else kwargs)
        heapq.heappush(self._queue, event)
        return event

    def enter(self, delay: Any, priority: Any, action: Any, argument: Any = (), kwargs: Any = None) -> Event:
        return self.enterabs(self.timefunc() + delay, priority, action, argument, kwargs)

    def cancel(self, event: Event) -> None:
        self._queue.remove(event)
        heapq.heapify(self._queue)

    def empty(self) -> bool:
        return not self._queue

    @property
    def queue(self) -> list[Event]:
        return sorted(self._queue)

    def run(self, blocking: bool = True) -> Any:
        """Run every event. Without blocking, run those that are due, and return the time until the next."""
        while first := self._queue[:1]:  # a copy, as another thread may cancel it
            if (due := first[0].time) > (now := self.timefunc()):
                if not blocking:
                    return due - now
                self.delayfunc(due - now)
            elif self._queue[:1] == first:
                event = heapq.heappop(self._queue)
                event.action(*event.argument, **event.kwargs)
                self.delayfunc(0)
        return None
