"""Locks, events, conditions, semaphores and barriers."""

from ._line import Line, describe
from .exceptions import BrokenBarrierError, CancelledError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Held:
    """Makes `async with` acquire and release."""

    async def __aenter__(self: Any) -> None:
        await self.acquire()

    async def __aexit__(self: Any, kind: object, error: object, traceback: object) -> None:
        self.release()


class Lock(_Held):
    def __init__(self) -> None:
        self._locked = False
        self._line = Line()

    def __repr__(self) -> str:
        return describe(self, "locked" if self._locked else "unlocked", self._line)

    def locked(self) -> bool:
        return self._locked

    async def acquire(self) -> bool:
        line = self._line
        if self._locked or line:
            ticket = line.join()
            try:
                await ticket
            except BaseException:
                line.leave(ticket)
                if not self._locked:
                    line.call_head()
                raise
            line.leave(ticket)
        self._locked = True
        return True

    def release(self) -> None:
        if not self._locked:
            raise RuntimeError("Lock is not acquired.")
        self._locked = False
        self._line.call_head()


class Event:
    def __init__(self) -> None:
        self._value = False
        self._line = Line()

    def __repr__(self) -> str:
        return describe(self, "set" if self._value else "unset", self._line)

    def is_set(self) -> bool:
        return self._value

    def set(self) -> None:
        self._value = True
        self._line.call_all()

    def clear(self) -> None:
        self._value = False

    async def wait(self) -> bool:
        if not self._value:
            ticket = self._line.join()
            try:
                await ticket
            finally:
                self._line.leave(ticket)
        return True


class Semaphore(_Held):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = value  # free permits; one handed to a called task is not free
        self._line = Line()

    def __repr__(self) -> str:
        return describe(self, "locked" if self.locked() else f"unlocked, value:{self._value}", self._line)

    def locked(self) -> bool:
        return self._value == 0 or self._line.called > 0

    async def acquire(self) -> bool:
        if not self.locked():
            self._value -= 1
            return True
        line = self._line
        ticket = line.join()
        try:
            await ticket
            line.leave(ticket)
        except BaseException:
            self._value += line.leave(ticket)
            raise
        finally:
            while self._value > 0 and line.call_next():
                self._value -= 1
        return True

    def release(self) -> None:
        if not self._line.call_next():
            self._value += 1


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._ceiling = value

    def release(self) -> None:
        if self._value >= self._ceiling:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Condition(_Held):
    def __init__(self, lock: Lock | None = None) -> None:
        lock = lock or Lock()
        self.acquire, self.release, self.locked = lock.acquire, lock.release, lock.locked
        self._line = Line()

    def __repr__(self) -> str:
        return describe(self, "locked" if self.locked() else "unlocked", self._line)

    async def wait(self) -> bool:
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        ticket = self._line.join()
        self.release()
        interruption = None
        try:
            await ticket
        except CancelledError as error:
            interruption = error
        finally:
            self._line.leave(ticket)
        while True:  # the caller holds the lock again however the wait ends
            try:
                await self.acquire()
                break
            except CancelledError as error:
                interruption = error
        if interruption is not None:
            self._line.call_next()  # in case a notification was spent on this task
            raise interruption
        return True

    async def wait_for(self, predicate: Callable[[], Any]) -> Any:
        while not (verdict := predicate()):
            await self.wait()
        return verdict

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and self._line.call_next():
            n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._line))


class Barrier:
    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._parties = parties
        self._inside = 0
        self._phase = "filling"  # or broken; or draining or resetting until those inside have left
        self._change = Condition()

    def __repr__(self) -> str:
        waiting = "" if self.broken else f", waiters:{self.n_waiting}/{self._parties}"
        return f"{object.__repr__(self)[:-1]} [{self._phase}{waiting}]>"

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return self._inside if self._phase == "filling" else 0

    @property
    def broken(self) -> bool:
        return self._phase == "broken"

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *exc_info: object) -> None:
        pass

    def _enter_phase(self, phase: str) -> None:
        self._phase = phase
        self._change.notify_all()

    async def wait(self) -> int:
        async with self._change:
            while self._phase in ("draining", "resetting"):
                await self._change.wait()
            if self.broken:
                raise BrokenBarrierError("Barrier aborted")
            place = self._inside
            self._inside += 1
            try:
                if self._inside == self._parties:
                    self._enter_phase("draining")
                while self._phase == "filling":
                    await self._change.wait()
                if self._phase != "draining":
                    raise BrokenBarrierError("Abort or reset of barrier")
                return place
            finally:
                self._inside -= 1
                if not self._inside:
                    self._enter_phase("broken" if self.broken else "filling")

    async def reset(self) -> None:
        async with self._change:
            self._enter_phase("resetting" if self._inside else "filling")

    async def abort(self) -> None:
        async with self._change:
            self._enter_phase("broken")
