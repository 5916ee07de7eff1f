"""The waiting line behind every lock and queue."""

from _collections import deque

from ._running import get_running_loop
from .futures import Future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LEFT = object()  # marks the ticket of a cancelled task that has run since


class Line:
    """Tasks waiting their turn, first come first served. Each holds a ticket, a future that calling it resolves."""

    __slots__ = ("_tickets", "_abandoned", "called")

    def __init__(self) -> None:
        self._tickets: deque[Future] = deque()
        self._abandoned = 0
        self.called = 0  # tasks that were called and have not run yet

    def __len__(self) -> int:
        return self.called + sum(not ticket._done for ticket in self._tickets)

    def __bool__(self) -> bool:
        return self.called > 0 or len(self._tickets) > 0 and not all(ticket._done for ticket in self._tickets)

    def join(self) -> Future:
        """Return a ticket to await, and then to pass to leave whatever happens."""
        ticket = Future(loop=get_running_loop())
        self._tickets.append(ticket)
        return ticket

    def leave(self, ticket: Future) -> bool:
        """Report whether the ticket's turn had come."""
        if ticket._done and not ticket._cancelled:
            self.called -= 1
            return True
        ticket.cancel()
        ticket._value = _LEFT
        self._abandoned += 1
        if 2 * self._abandoned > len(self._tickets):
            self._tickets = deque([t for t in self._tickets if t._value is not _LEFT])
            self._abandoned = 0
        return False

    def call_next(self) -> bool:
        while self._tickets:
            ticket = self._tickets.popleft()
            if not ticket._done:
                self.called += 1
                ticket._finish()
                return True
        return False

    def call_head(self) -> None:
        """Call the first in line, unless that task is about to run anyway, having been called or cancelled."""
        tickets = self._tickets
        while tickets and tickets[0]._value is _LEFT:
            tickets.popleft()
        if tickets and not self.called and not tickets[0]._done:
            self.call_next()

    def call_all(self) -> None:
        while self.call_next():
            pass


def describe(primitive: Any, state: str, line: Line) -> str:
    waiting = f", waiters:{len(line)}" if line else ""
    return f"{object.__repr__(primitive)[:-1]} [{state}{waiting}]>"
