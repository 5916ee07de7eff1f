"""Results that are not there yet."""

from _lazy import class_getitem
from _loop import Reminder

from ._running import Handle, get_event_loop
from .exceptions import CancelledError, InvalidStateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any


class Future:
    __class_getitem__ = class_getitem
    _reminder: Any = None  # set while it has failed, and nobody has asked why

    def __init__(self, *, loop: Any = None) -> None:
        self._loop = get_event_loop() if loop is None else loop
        self._done = False
        self._cancelled = False
        self._value: Any = None  # the result, or the message of a cancellation
        self._error: BaseException | None = None
        self._error_traceback: Any = None
        self._followers: list[Any] = []  # handles and tasks, queued in this order when the future is done

    @property
    def _callbacks(self) -> list[tuple[Any, Any]]:
        """Return each callback with its context, as packages expect of CPython's attribute."""
        return [(f._callback if type(f) is Handle else f._run, f._context) for f in self._followers]

    def get_loop(self) -> Any:
        return self._loop

    def done(self) -> bool:
        return self._done

    def cancelled(self) -> bool:
        return self._cancelled

    def result(self) -> Any:
        if not self._done:
            raise InvalidStateError("Result is not set.")
        if self._cancelled or self._error is not None:
            raise self._failure()
        return self._value

    def exception(self) -> BaseException | None:
        if not self._done:
            raise InvalidStateError("Exception is not set.")
        if self._cancelled:
            raise self._failure()
        if self._error is not None:
            self._hear()
        return self._error

    def _failure(self) -> BaseException:
        """Return what awaiting this failed or cancelled future raises."""
        error = self._error
        if self._cancelled:
            self._error = None  # the exception that ended a task goes to the first who asks
            return cancellation(self._value) if error is None else error
        assert error is not None
        self._hear()
        return error.with_traceback(self._error_traceback)

    def set_result(self, result: Any, /) -> None:
        if self._done:
            raise InvalidStateError("invalid state")
        self._value = result
        self._finish()

    def set_exception(self, exception: Any, /) -> None:
        if self._done:
            raise InvalidStateError("invalid state")
        if isinstance(exception, type):
            exception = exception()
        if not isinstance(exception, BaseException):
            raise TypeError("invalid exception object")
        if isinstance(exception, StopIteration):
            cause = exception
            exception = RuntimeError("StopIteration interacts badly with generators and cannot be raised into a Future")
            exception.__cause__ = exception.__context__ = cause
        self._error = exception
        self._error_traceback = exception.__traceback__
        if not isinstance(exception, CancelledError):
            self._reminder = Reminder(self)
            self._loop._unheard += 1
        self._finish()

    def _hear(self) -> None:
        if self._reminder is not None:
            self._reminder.cancel()
            self._reminder, loop = None, self._loop
            loop._unheard -= 1
            loop._unheard_in_use = min(loop._unheard_in_use, loop._unheard)

    def _report_unheard(self) -> None:
        self._hear()
        message = f"{type(self).__name__} exception was never retrieved"
        self._loop.call_exception_handler({"message": message, "exception": self._error, "future": self})

    def cancel(self, msg: Any = None) -> bool:
        if self._done:
            self._hear()
            return False
        self._cancelled = True
        self._value = msg
        self._finish()
        return True

    def _finish(self) -> None:
        self._done = True
        followers = self._followers
        if followers:
            self._loop._ready.extend(followers)
            followers.clear()

    def _release(self, value: Any = None) -> None:
        """Set the result, unless the future is done already."""
        if not self._done:
            self._value = value
            self._finish()

    def add_done_callback(self, fn: Callable[[Any], object], /, *, context: Any = None) -> None:
        if self._done:
            self._loop.call_soon(fn, self, context=context)
        else:
            self._followers.append(Handle(fn, (self,), self._loop, context))

    def remove_done_callback(self, fn: Callable[[Any], object], /) -> int:
        before = len(self._followers)
        self._followers = [f for f in self._followers if type(f) is not Handle or f._callback != fn]
        return before - len(self._followers)

    def __await__(self) -> Generator[Any, None, Any]:
        try:
            if not self._done:
                yield self
                if not self._done:
                    raise RuntimeError("await wasn't used with future")
            if self._cancelled or self._error is not None:
                raise self._failure()
        except BaseException as error:
            drop_own_entry(error)
            raise
        return self._value

    __iter__ = __await__

    def __repr__(self) -> str:
        from ._describe import future_text

        return future_text(self)


def drop_own_entry(error: BaseException) -> None:
    """Take the frame that just caught error out of its traceback, which should go from coroutine to coroutine."""
    if error.__traceback__ is not None:
        error.__traceback__ = error.__traceback__.tb_next


def cancellation(message: Any) -> CancelledError:
    return CancelledError() if message is None else CancelledError(message)


def isfuture(obj: object) -> bool:
    return isinstance(obj, Future)
