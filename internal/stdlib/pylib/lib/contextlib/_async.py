"""Tools for the `async with` statement."""

from functools import wraps

from . import _FINISHED, AbstractAsyncContextManager, _FromGenerator, _passed_through

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "contextlib"


class AsyncContextDecorator:
    """Lets an asynchronous context manager decorate a coroutine function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        async def managed(*args: Any, **kwargs: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwargs)

        return managed


class _AsyncGeneratorContextManager(_FromGenerator, AbstractAsyncContextManager, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        self._call = None
        value = await anext(self.gen, _FINISHED)
        if value is _FINISHED:
            raise RuntimeError("generator didn't yield")
        return value

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            if await anext(self.gen, _FINISHED) is _FINISHED:
                return False
        else:
            error = kind() if error is None else error
            try:
                await self.gen.athrow(error)
            except StopAsyncIteration as stop:
                return stop is not error
            except BaseException as raised:
                if _passed_through(raised, error, traceback):
                    return False
                raise
        try:
            raise RuntimeError("generator didn't stop" + ("" if kind is None else " after athrow()"))
        finally:
            await self.gen.aclose()


def asynccontextmanager(func: Any) -> Any:
    """Make an asynchronous context manager of an asynchronous generator function that yields once."""

    @wraps(func)
    def start(*args: Any, **kwargs: Any) -> Any:
        return _AsyncGeneratorContextManager(func, args, kwargs)

    return start


class aclosing(AbstractAsyncContextManager):
    """Awaits thing.aclose() on leaving."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *exc_info: object) -> None:
        await self.thing.aclose()
