"""Stacks of exits, which unwind as nested `with` statements would."""

import sys
from _types import MethodType

from . import AbstractAsyncContextManager, AbstractContextManager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "contextlib"


class _Unwinding:
    """The exception in flight while a stack's exits are called."""

    def __init__(self, details: tuple[Any, ...]) -> None:
        self.details = details
        self.original = details[1]
        self.ambient = sys.exception()  # what the interpreter chains every new exception to
        self.replaced = False

    def swallow(self) -> None:
        self.details, self.replaced = (None, None, None), False

    def replace(self, error: BaseException) -> None:
        """Go on with error, chained to the exception that its exit was given."""
        previous, link = self.details[1], error
        while link.__context__ is not None and link.__context__ is not previous and link is not previous:
            if link.__context__ is self.ambient:
                link.__context__ = previous
                break
            link = link.__context__
        self.details, self.replaced = (type(error), error, error.__traceback__), True

    def finish(self) -> bool:
        error = self.details[1]
        if self.replaced:
            context = error.__context__
            try:
                raise error
            finally:
                error.__context__ = context
        return self.original is not None and error is None


def _protocol(manager: object, enter: str, leave: str, kind: str) -> tuple[Any, Any]:
    cls = type(manager)
    if not hasattr(cls, enter) or not hasattr(cls, leave):
        raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {kind} manager protocol")
    return getattr(cls, enter), MethodType(getattr(cls, leave), manager)


class _Stack:
    def __init__(self) -> None:
        self._exit_callbacks: list[tuple[bool, Any]] = []  # each exit, after whether it is synchronous

    def pop_all(self) -> Any:
        """Move the exits to a new stack, and return that."""
        successor = type(self)()
        successor._exit_callbacks, self._exit_callbacks = self._exit_callbacks, []
        return successor

    def push(self, exit: Any) -> Any:
        """Add a context manager's __exit__, or a function with the same parameters."""
        method = getattr(type(exit), "__exit__", None)
        self._exit_callbacks.append((True, exit if method is None else MethodType(method, exit)))
        return exit

    def enter_context(self, cm: Any) -> Any:
        """Enter a context manager, and add its __exit__."""
        enter, leave = _protocol(cm, "__enter__", "__exit__", "context")
        result = enter(cm)
        self._exit_callbacks.append((True, leave))
        return result

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Add a call, which sees no exception and can swallow none."""

        def leave(*details: object) -> None:
            callback(*args, **kwds)

        vars(leave)["__wrapped__"] = callback
        self._exit_callbacks.append((True, leave))
        return callback


class ExitStack(_Stack, AbstractContextManager):
    """Holds any number of context managers and clean-up calls."""

    def __exit__(self, *exc_details: Any) -> bool:
        unwinding = _Unwinding(exc_details)
        while self._exit_callbacks:
            try:
                if self._exit_callbacks.pop()[1](*unwinding.details):
                    unwinding.swallow()
            except BaseException as error:
                unwinding.replace(error)
        return unwinding.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack, AbstractAsyncContextManager):
    """An ExitStack that also holds asynchronous exits."""

    async def enter_async_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context")
        result = await enter(cm)
        self._exit_callbacks.append((False, leave))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        method = getattr(type(exit), "__aexit__", None)
        self._exit_callbacks.append((False, exit if method is None else MethodType(method, exit)))
        return exit

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        async def leave(*details: object) -> None:
            await callback(*args, **kwds)

        vars(leave)["__wrapped__"] = callback
        self._exit_callbacks.append((False, leave))
        return callback

    async def __aexit__(self, *exc_details: Any) -> bool:
        unwinding = _Unwinding(exc_details)
        while self._exit_callbacks:
            synchronous, leave = self._exit_callbacks.pop()
            try:
                result = leave(*unwinding.details)
                if result if synchronous else await result:
                    unwinding.swallow()
            except BaseException as error:
                unwinding.replace(error)
        return unwinding.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
