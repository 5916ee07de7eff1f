"""Tasks, which drive coroutines, and the everyday ways to start and await them."""

from contextvars import _active  # type: ignore[attr-defined]

from _loop import task_ended, task_started

from ._running import get_event_loop, get_running_loop, now
from .exceptions import CancelledError
from .futures import Future, cancellation, drop_own_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

_tasks_made = 0


class Task(Future):
    """A task is in one place at a time: running, in its loop's queue, or among the followers of _awaiting."""

    # Packages that have their own scopes of cancellation read CPython's names for these.
    _must_cancel = property(lambda self: self._cancel_due)
    _fut_waiter = property(lambda self: self._awaiting)

    def __init__(
        self, coro: Any, *, loop: Any = None, name: Any = None, context: Any = None, eager_start: bool | None = False
    ) -> None:
        global _tasks_made
        if type(coro) is not _Coroutine and not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        Future.__init__(self, loop=loop)
        loop = self._loop
        if loop._closed:
            raise RuntimeError("Event loop is closed")
        if name is None:
            _tasks_made += 1
        self._name: int | str = _tasks_made if name is None else str(name)
        self._coro = coro
        self._context = _active.context.copy() if context is None else context
        self._awaiting: Future | None = None
        self._to_throw: BaseException | None = None
        self._cancel_due = False
        self._cancel_requests = 0
        task_started()
        loop._tasks[self] = None
        if eager_start and now.loop is loop:
            self._run()
            if self._done:
                self._coro = None
        else:
            loop._ready.append(self)

    def _run(self) -> None:
        """Advance the coroutine to its next suspension."""
        error = self._to_throw
        awaited = self._awaiting
        if awaited is not None:
            self._awaiting = None
            if awaited._cancelled or awaited._error is not None:
                error = awaited._failure()
        if self._cancel_due:
            self._cancel_due = False
            if not isinstance(error, CancelledError):
                error = cancellation(self._value)
        outer_task = now.task
        outer_context = _active.context
        now.task = self
        _active.context = self._context
        try:
            if error is None:
                awaited = self._coro.send(None)
            else:
                self._to_throw = None
                awaited = self._coro.throw(error)
        except StopIteration as stop:
            if self._cancel_due:
                self._cancelled = True
            else:
                self._value = stop.value
            self._finish()
        except BaseException as failure:
            self._fail(failure)
            if isinstance(failure, (SystemExit, KeyboardInterrupt)):
                raise
        else:
            if awaited is None:
                self._loop._ready.append(self)
            elif isinstance(awaited, Future) and awaited._loop is self._loop and awaited is not self:
                self._awaiting = awaited
                (self._loop._ready if awaited._done else awaited._followers).append(self)
                if self._cancel_due and awaited.cancel(self._value):
                    self._cancel_due = False
            else:
                from ._describe import bad_await_text

                self._to_throw = RuntimeError(bad_await_text(self, awaited))
                self._loop._ready.append(self)
        finally:
            now.task = outer_task
            _active.context = outer_context

    def _fail(self, error: BaseException) -> None:
        drop_own_entry(error)
        if isinstance(error, CancelledError):
            self._error, self._value = error, None
            self._cancelled = True
            self._finish()
        else:
            Future.set_exception(self, error)

    def _finish(self) -> None:
        del self._loop._tasks[self]
        task_ended()
        Future._finish(self)

    def cancel(self, msg: Any = None) -> bool:
        if self._done:
            return Future.cancel(self)
        self._cancel_requests += 1
        if self._awaiting is None or not self._awaiting.cancel(msg):
            self._cancel_due = True
            self._value = msg
        return True

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        if self._cancel_requests:
            self._cancel_requests -= 1
            if not self._cancel_requests:
                self._cancel_due = False
        return self._cancel_requests

    def get_coro(self) -> Any:
        return self._coro

    def get_context(self) -> Any:
        return self._context

    def get_name(self) -> str:
        return self._name if isinstance(self._name, str) else f"Task-{self._name}"

    def set_name(self, value: object, /) -> None:
        self._name = str(value)

    def set_result(self, result: Any, /) -> None:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: Any, /) -> None:
        raise RuntimeError("Task does not support set_exception operation")

    def get_stack(self, *, limit: int | None = None) -> list[Any]:
        from ._describe import task_stack

        return [frame for frame, _ in task_stack(self, limit)]

    def print_stack(self, *, limit: int | None = None, file: Any = None) -> None:
        from ._describe import stack_text

        print(stack_text(self, limit), end="", file=file)


class _NextTurn:
    def __await__(self) -> Generator[None]:
        yield


_next_turn = _NextTurn()


async def sleep(delay: float, result: Any = None) -> Any:
    if delay <= 0:
        await _next_turn
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    alarm = Future(loop=loop)
    timer = loop.call_at(loop.time() + delay, alarm._release, context=_active.context)
    try:
        await alarm
    finally:
        timer.cancel()
    return result


async def _await(awaitable: Any) -> Any:
    return await awaitable


_sample = _await(None)
_sample.close()
_Coroutine = type(_sample)


def iscoroutine(obj: object) -> bool:
    cls = type(obj)
    return cls is _Coroutine or all(hasattr(cls, name) for name in ("__await__", "send", "throw", "close"))


def iscoroutinefunction(func: object) -> bool:
    import inspect

    return inspect.iscoroutinefunction(func)


def create_task(coro: Any, **options: Any) -> Task:
    loop = get_running_loop()
    return loop.create_task(coro, **options) if options else loop.create_task(coro)


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    if isinstance(coro_or_future, Future):
        if loop is not None and loop is not coro_or_future._loop:
            raise ValueError("The future belongs to a different loop than the one specified as the loop argument")
        return coro_or_future
    coro = coro_or_future
    if not iscoroutine(coro):
        is_generator_coroutine = hasattr(coro, "gi_code") and coro.gi_code.co_flags & 0x100
        if not hasattr(type(coro), "__await__") and not is_generator_coroutine:
            raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
        coro = _await(coro)
    return (loop or get_event_loop()).create_task(coro)


def current_task(loop: Any = None) -> Task | None:
    loop = loop or get_running_loop()
    if loop is now.loop:
        return now.task
    return next((task for task in list(loop._tasks) if getattr(task._coro, "cr_running", False)), None)


def all_tasks(loop: Any = None) -> set[Task]:
    return set((loop or get_running_loop())._tasks)


def create_eager_task_factory(custom_task_constructor: Callable[..., Task]) -> Callable[..., Task]:
    def factory(loop: Any, coro: Any, *, eager_start: bool | None = True, **options: Any) -> Task:
        return custom_task_constructor(coro, loop=loop, eager_start=eager_start is not False, **options)

    return factory


eager_task_factory = create_eager_task_factory(Task)


class _GatheringFuture(Future):
    def __init__(self, children: list[Future], distinct: list[Future], keep_errors: bool) -> None:
        Future.__init__(self, loop=children[0]._loop)
        self._children = children
        self._keep_errors = keep_errors
        self._outstanding = len(distinct)
        self._cancel_due = False
        collect = self._collect
        for child in distinct:
            if child._done:
                collect(child)
            else:
                child.add_done_callback(collect, context=_active.context)

    def cancel(self, msg: Any = None) -> bool:
        if self._done or not any([child.cancel(msg) for child in self._children]):
            return False
        self._cancel_due = True
        return True

    def _collect(self, child: Future) -> None:
        self._outstanding -= 1
        if self._done:
            child._hear()
        elif not self._keep_errors and (child._cancelled or child._error is not None):
            self.set_exception(child._failure())
        elif not self._outstanding:
            outcomes = [
                CancelledError("" if c._value is None else c._value) if c._cancelled
                else c._value if c._error is None
                else c.exception()
                for c in self._children
            ]
            if self._cancel_due:
                last = self._children[-1]
                self.set_exception(last._failure() if last._cancelled else CancelledError())
            else:
                self.set_result(outcomes)


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Future:
    if not coros_or_futures:
        nothing = Future()
        nothing.set_result([])
        return nothing
    started: dict[Any, Future] = {}
    loop = None
    for awaitable in coros_or_futures:
        if awaitable not in started:
            child = started[awaitable] = ensure_future(awaitable, loop=loop)
            loop = child._loop
    return _GatheringFuture([started[a] for a in coros_or_futures], list(started.values()), return_exceptions)
