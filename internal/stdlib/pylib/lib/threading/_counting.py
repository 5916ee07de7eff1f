"""Semaphores and barriers."""

from ._conditions import condition_for, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Semaphore:
    """A stock of permits, for which threads wait when it is empty."""

    __module__ = "threading"
    _initial_value: int | None = None  # the bound, if there is one

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._cond = condition_for("a semaphore")
        self._value = value

    def __repr__(self) -> str:
        bound = "" if self._initial_value is None else f"/{self._initial_value}"
        return describe(self, f"value={self._value}{bound}")

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if timeout is not None and not blocking:
            raise ValueError("can't specify timeout for non-blocking acquire")
        with self._cond:
            if self._value or blocking and self._cond.wait_for(lambda: self._value, timeout):
                self._value -= 1
                return True
            return False

    __enter__ = acquire

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        with self._cond:
            if self._initial_value is not None and self._value + n > self._initial_value:
                raise ValueError("Semaphore released too many times")
            self._value += n
            self._cond.notify(n)

    def __exit__(self, *exc_info: object) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    """A semaphore that cannot be given more permits than it began with."""

    __module__ = "threading"

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._initial_value = value


class BrokenBarrierError(RuntimeError):
    """A barrier was reset, aborted or timed out."""

    __module__ = "threading"


class _Round:
    """One gathering at a barrier. Its threads keep it, so the next can begin before they have all left."""

    def __init__(self) -> None:
        self.arrived = 0
        self.passed = self.broken = False


class Barrier:
    """A place where threads wait until there are enough of them."""

    __module__ = "threading"

    def __init__(self, parties: int, action: Callable[[], object] | None = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._cond = condition_for("a barrier")
        self._parties, self._action, self._timeout = parties, action, timeout
        self._round = _Round()

    def __repr__(self) -> str:
        return describe(self, "broken" if self.broken else f"waiters={self.n_waiting}/{self.parties}")

    def wait(self, timeout: float | None = None) -> int:
        """Wait for the others, and return how many came before this thread."""
        with self._cond:
            this = self._round
            if this.broken:
                raise BrokenBarrierError
            place = this.arrived
            this.arrived += 1
            try:
                if this.arrived < self._parties:
                    timeout = self._timeout if timeout is None else timeout
                    self._cond.wait_for(lambda: this.passed or this.broken, timeout)
                else:
                    if self._action is not None:
                        self._action()
                    this.passed, self._round = True, _Round()
                    self._cond.notify_all()
            finally:
                if not this.passed:
                    self._break(this)
            if this.broken:
                raise BrokenBarrierError
            return place

    def _break(self, gathering: _Round) -> None:
        gathering.broken = True
        self._cond.notify_all()

    def reset(self) -> None:
        """Turn away those that wait, and start afresh."""
        with self._cond:
            self._break(self._round)
            self._round = _Round()

    def abort(self) -> None:
        """Turn away those that wait, and all that come until a reset."""
        with self._cond:
            self._break(self._round)

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return 0 if self._round.broken else self._round.arrived

    @property
    def broken(self) -> bool:
        return self._round.broken
