"""The event loop: a queue of what is ready and a heap of timers."""

import sys
from _thread import allocate_lock
from _weakref import ref
from heapq import heapify, heappop, heappush
from time import monotonic

from _loop import Finalizer, collect, post, task_ended, wait

from ._running import (  # noqa: F401
    Handle, TimerHandle, _get_running_loop, get_event_loop, get_running_loop, now, set_event_loop,
)
from .exceptions import CancelledError
from .futures import Future
from .tasks import Task, ensure_future, gather

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_CLOCK_RESOLUTION = 1e-9
_FOREVER = float("inf")
_SWEEP_SLACK = 64


def _run_until_complete_cb(future: Future) -> None:
    """Stop a future's loop. Packages find the main task by looking for this among its callbacks."""
    future.get_loop().stop()


class EventLoop:
    slow_callback_duration = 0.1

    def __init__(self) -> None:
        self._ready: list[Any] = []
        self._turn: Any = ()  # the rest of what was ready when this turn began
        # (deadline, serial number, handle): a virtual clock makes equal deadlines common, and they fire in order.
        self._timers: list[tuple[float, int, TimerHandle]] = []
        self._timers_made = 0
        self._sweep_timers_at = _SWEEP_SLACK
        self._tasks: dict[Task, None] = {}
        self._unheard = 0  # how many futures have failed, with nobody asking why
        self._unheard_in_use = 0  # how few there have been since the last collection
        self._finalizer = Finalizer(self._track_imitation, self._abandon_generator)
        self._imitations: dict[Any, None] = {}  # weak references to async generators that are not native
        self._running = allocate_lock()  # held by run_forever, and freed if a limit stops that
        self._default_executor: Any = None
        self._executor_retired = False
        self._closed = False
        self._stop_due = False
        self._debug = False
        self._task_factory: Callable[..., Task] | None = None
        self._exception_handler: Callable[..., object] | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} running={self.is_running()} closed={self._closed} debug={self._debug}>"

    def time(self) -> float:
        return monotonic()

    def call_soon(self, callback: Callable[..., Any], *args: Any, context: Any = None) -> Handle:
        self._require_open()
        handle = Handle(callback, args, self, context)
        self._ready.append(handle)
        return handle

    def call_soon_threadsafe(self, callback: Callable[..., Any], *args: Any, context: Any = None) -> Handle:
        self._require_open()
        handle = Handle(callback, args, self, context)
        post(self, handle)
        return handle

    def call_later(self, delay: float, callback: Callable[..., Any], *args: Any, context: Any = None) -> TimerHandle:
        if delay is None:
            raise TypeError("delay must not be None")
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def call_at(self, when: float, callback: Callable[..., Any], *args: Any, context: Any = None) -> TimerHandle:
        if when is None:
            raise TypeError("when cannot be None")
        self._require_open()
        timer = TimerHandle(callback, args, self, context)
        timer._when = when
        timers = self._timers
        if len(timers) > self._sweep_timers_at:
            timers[:] = [entry for entry in timers if entry[2]._callback is not None]
            heapify(timers)
            self._sweep_timers_at = 2 * len(timers) + _SWEEP_SLACK
        self._timers_made += 1
        heappush(timers, (when, self._timers_made, timer))
        return timer

    def create_future(self) -> Future:
        return Future(loop=self)

    def create_task(self, coro: Any, **options: Any) -> Task:
        if self._task_factory is not None:
            return self._task_factory(self, coro, **options)
        return Task(coro, loop=self, **options) if options else Task(coro, loop=self)

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> Future:
        from ._threads import wrap_future

        self._require_open()
        if executor is None:
            if self._executor_retired:
                raise RuntimeError("Executor shutdown has been called")
            if self._default_executor is None:
                from concurrent.futures import ThreadPoolExecutor

                self._default_executor = ThreadPoolExecutor(thread_name_prefix="asyncio")
            executor = self._default_executor
        return wrap_future(executor.submit(func, *args), loop=self)

    def set_default_executor(self, executor: object) -> None:
        from concurrent.futures import ThreadPoolExecutor

        if not isinstance(executor, ThreadPoolExecutor):
            raise TypeError("executor must be ThreadPoolExecutor instance")
        self._default_executor = executor

    def _require_open(self) -> None:
        if self._closed:
            raise RuntimeError("Event loop is closed")

    def _require_idle(self) -> None:
        self._require_open()
        if self._running.locked():
            raise RuntimeError("This event loop is already running")
        if now.loop is not None:
            raise RuntimeError("Cannot run the event loop while another loop is running")

    def run_forever(self) -> None:
        self._require_idle()
        with self._running:
            self._run_turns()

    def _run_turns(self) -> None:
        hooks = sys.get_asyncgen_hooks()
        sys.set_asyncgen_hooks(self._finalizer.track, self._finalizer)
        now.loop = self
        self._ready[:0] = self._turn  # which is not empty only if a limit stopped the last run
        try:
            while True:
                self._await_events()
                turn = self._turn = iter(self._ready)
                self._ready = []
                try:
                    for entry in turn:
                        entry._run()
                except BaseException:
                    self._ready[:0] = turn
                    raise
                if self._stop_due:
                    return
        finally:
            now.loop = None
            self._stop_due = False
            sys.set_asyncgen_hooks(*hooks)

    def _await_events(self) -> None:
        """Block until there is something to run, and queue the timers that are due."""
        if self._unheard > self._unheard_in_use and not self._ready and collect(False):
            self._unheard_in_use = self._unheard
        timers = self._timers
        while timers and timers[0][2]._callback is None:
            heappop(timers)
        if self._ready or self._stop_due:
            wait(0, self._ready)
        elif timers and timers[0][0] != _FOREVER:
            wait(max(timers[0][0] - self.time(), 0), self._ready)
        elif not wait(None, self._ready):
            collect(True)  # closing a dropped generator may release what they wait for
            if not self._ready:
                raise RuntimeError("deadlock: every task is waiting, and no timer or host call can wake one")
        if timers:
            horizon = self.time() + _CLOCK_RESOLUTION
            while timers and not timers[0][0] > horizon:
                self._ready.append(heappop(timers)[2])

    def run_until_complete(self, future: Any) -> Any:
        self._require_idle()
        future = ensure_future(future, loop=self)
        stopper = Handle(_run_until_complete_cb, (future,), self)
        (self._ready if future._done else future._followers).append(stopper)
        try:
            self.run_forever()
        except BaseException:
            future._hear()
            raise
        finally:
            stopper.cancel()
        if not future._done:
            raise RuntimeError("Event loop stopped before Future completed.")
        return future.result()

    def stop(self) -> None:
        self._stop_due = True

    def is_running(self) -> bool:
        return self._running.locked()

    def is_closed(self) -> bool:
        return self._closed

    def close(self) -> None:
        if self._running.locked():
            raise RuntimeError("Cannot close a running event loop")
        if self._closed:
            return
        self._closed = True
        if self._default_executor is not None:
            self._default_executor.shutdown(wait=False)
        self._ready.clear()
        self._timers.clear()
        for _ in self._tasks:
            task_ended()
        if self._unheard:
            collect(True)

    def _track_imitation(self, generator: Any) -> None:
        self._imitations[ref(generator, lambda dead: self._imitations.pop(dead, None))] = None

    def _abandon_generator(self, generator: Any) -> None:
        if not self._closed:
            self.call_soon_threadsafe(self.create_task, generator.aclose())

    async def shutdown_asyncgens(self) -> None:
        retired, self._finalizer = self._finalizer, Finalizer(self._finalizer.track, self._abandon_generator)
        if sys.get_asyncgen_hooks().finalizer is retired:
            sys.set_asyncgen_hooks(finalizer=self._finalizer)
        imitations, self._imitations = self._imitations, {}
        unfinished = retired.retire() + [g for each in imitations if (g := each()) is not None]
        if not unfinished:
            return
        outcomes = await gather(*[g.aclose() for g in unfinished], return_exceptions=True)
        for generator, outcome in zip(unfinished, outcomes):
            if isinstance(outcome, Exception):
                message = f"an error occurred during closing of asynchronous generator {generator!r}"
                self.call_exception_handler({"message": message, "exception": outcome, "asyncgen": generator})

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        self._executor_retired = True
        if self._default_executor is not None:
            from ._threads import shut_down

            await shut_down(self._default_executor, timeout)

    def get_debug(self) -> bool:
        return self._debug

    def set_debug(self, enabled: bool) -> None:
        self._debug = enabled

    def get_task_factory(self) -> Callable[..., Task] | None:
        return self._task_factory

    def set_task_factory(self, factory: Callable[..., Task] | None) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("task factory must be a callable or None")
        self._task_factory = factory

    def get_exception_handler(self) -> Callable[..., object] | None:
        return self._exception_handler

    def set_exception_handler(self, handler: Callable[..., object] | None) -> None:
        if handler is not None and not callable(handler):
            raise TypeError(f"A callable object or None is expected, got {handler!r}")
        self._exception_handler = handler

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        from ._describe import log_problem

        log_problem(context)

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        if self._exception_handler is not None:
            try:
                self._exception_handler(self, context)
                return
            except (Exception, CancelledError) as error:
                context = {"message": "Unhandled error in exception handler", "exception": error, "context": context}
        self.default_exception_handler(context)


AbstractEventLoop = BaseEventLoop = SelectorEventLoop = EventLoop


def new_event_loop() -> EventLoop:
    return EventLoop()
