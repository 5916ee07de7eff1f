"""Running a coroutine on a loop of its own, and tidying up after it."""

from contextvars import copy_context

from ._running import now
from .events import EventLoop
from .tasks import _await, gather, iscoroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Runner:
    def __init__(self, *, debug: bool | None = None, loop_factory: Callable[[], EventLoop] | None = None) -> None:
        self._debug = debug
        self._loop_factory = loop_factory
        self._loop: EventLoop | None = None
        self._closed = False

    def __enter__(self) -> Runner:
        self.get_loop()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def get_loop(self) -> EventLoop:
        if self._closed:
            raise RuntimeError("Runner is closed")
        if self._loop is None:
            self._loop = (self._loop_factory or EventLoop)()
            self._context = copy_context()
            if self._loop_factory is None:
                now.default_loop = self._loop
            if self._debug is not None:
                self._loop.set_debug(self._debug)
        return self._loop

    def run(self, coro: Any, *, context: Any = None) -> Any:
        if now.loop is not None:
            raise RuntimeError("Runner.run() cannot be called from a running event loop")
        loop = self.get_loop()
        if not iscoroutine(coro):
            if not hasattr(type(coro), "__await__"):
                raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
            coro = _await(coro)
        return loop.run_until_complete(loop.create_task(coro, context=self._context if context is None else context))

    def close(self) -> None:
        loop = self._loop
        if loop is None:
            return
        try:
            _cancel_leftovers(loop)
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())
        finally:
            self._loop = None
            self._closed = True
            if self._loop_factory is None:
                now.default_loop = None
            loop.close()


def _cancel_leftovers(loop: EventLoop) -> None:
    leftovers = [task for task in list(loop._tasks) if task.cancel()]
    if leftovers:
        loop.run_until_complete(gather(*leftovers, return_exceptions=True))
    for task in leftovers:
        if not task.cancelled() and task.exception() is not None:
            message = "unhandled exception during asyncio.run() shutdown"
            loop.call_exception_handler({"message": message, "exception": task.exception(), "task": task})


def run(main: Any, *, debug: bool | None = None, loop_factory: Callable[[], EventLoop] | None = None) -> Any:
    if now.loop is not None:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    with Runner(debug=debug, loop_factory=loop_factory) as runner:
        return runner.run(main)
