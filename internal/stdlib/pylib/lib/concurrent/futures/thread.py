"""The executor that has a pool of threads."""

from _thread import _room, _Waiter  # type: ignore[attr-defined]
from itertools import count
from queue import SimpleQueue
from threading import RLock, Thread
from time import sleep

from ._base import BrokenExecutor, Executor, Future, log_failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_DEFAULT_WORKERS = 32  # threads overlap only their waits, so the number of processors has no bearing
_pool_numbers = count()


class BrokenThreadPool(BrokenExecutor):
    """A worker's initializer failed."""


class _WorkItem:
    def __init__(self, future: Future, fn: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.future, self.fn, self.args, self.kwargs = future, fn, args, kwargs

    def run(self) -> None:
        if self.future.set_running_or_notify_cancel():
            try:
                result = self.fn(*self.args, **self.kwargs)
            except BaseException as error:
                self.future.set_exception(error)
            else:
                self.future.set_result(result)


class _Crew:
    """The workers and their work. They do not refer to the executor, so that it can be dropped.

    No thread outlives a run. Workers that are idle at its end leave, and the next run hires others.
    """

    def __init__(self, size: int, name: str, initializer: Callable[..., object] | None, initargs: Any) -> None:
        self.size, self.name, self.initializer, self.initargs = size, name, initializer, initargs
        self.lock = RLock()
        self.work: SimpleQueue[_WorkItem] = SimpleQueue()
        self.threads: list[Thread] = []
        self.leavers: list[Thread] = []  # struck off, and perhaps not quite ended
        self.idlers: list[Any] = []
        self.closed = False
        self.fault = ""
        self.farewells: list[Future] = []  # see disbanded

    def add(self, item: _WorkItem) -> None:
        with self.lock:
            if self.fault:
                raise BrokenThreadPool(self.fault)
            if self.closed:
                raise RuntimeError("cannot schedule new futures after shutdown")
            self.work.put(item)
            while self.idlers:
                if self.idlers.pop().signal():
                    return
            self._forget_the_stopped()
            if len(self.threads) >= self.size or self.threads and _room() <= 0:
                return
            thread = Thread(name=f"{self.name}_{len(self.threads)}", daemon=False)
            thread._target, thread._args = self._serve, (thread,)  # type: ignore[attr-defined]
            self.threads.append(thread)
            thread.start()
        sleep(0)  # the worker's first turn ended at the lock

    def _forget_the_stopped(self) -> None:
        """Workers strike themselves off, unless a run is stopped, which ends them all."""
        if self.threads and not self.threads[0].is_alive():
            self.threads.clear()

    def _serve(self, thread: Thread) -> None:
        try:
            if self.initializer is not None:
                self.initializer(*self.initargs)
        except BaseException:
            log_failure("Exception in initializer:")
            self.fault = "A thread initializer failed, the thread pool is not usable anymore"
            for item in self.take_all():
                if item.future.set_running_or_notify_cancel():
                    item.future.set_exception(BrokenThreadPool(self.fault))
            self._leave(thread)
            return
        while self._do_one(thread):
            pass

    def _do_one(self, thread: Thread) -> bool:
        item = self._next_item(thread)
        if item is None:
            return False
        try:
            item.run()
        except BaseException:  # from a callback of the future's
            log_failure("Exception in worker")
        return True

    def _next_item(self, thread: Thread) -> _WorkItem | None:
        wanted = True
        while True:
            with self.lock:
                if not self.work.empty():
                    return self.work.get()
                if self.closed or not wanted:
                    self._leave(thread)
                    return None
                waiter = _Waiter()
                self.idlers.append(waiter)
            wanted = waiter.idle()

    def _leave(self, thread: Thread) -> None:
        with self.lock:
            self.threads.remove(thread)
            self.leavers = [*filter(Thread.is_alive, self.leavers), thread]
            self._say_farewell()

    def _say_farewell(self) -> None:
        while self.farewells and not self.threads:
            if (future := self.farewells.pop()).set_running_or_notify_cancel():
                future.set_result(None)

    def disbanded(self) -> Future:
        """Return a future that is done when the last worker leaves, for an event loop, which cannot join them."""
        with self.lock:
            self.farewells.append(future := Future())
            self._forget_the_stopped()
            self._say_farewell()
            return future

    def take_all(self) -> list[_WorkItem]:
        with self.lock:
            return [self.work.get() for _ in range(self.work.qsize())]

    def close(self) -> None:
        with self.lock:
            self.closed = True
            while self.idlers:
                self.idlers.pop().signal()


class ThreadPoolExecutor(Executor):
    """Runs calls on up to max_workers threads, which it starts as they are needed."""

    _crew: _Crew

    def __init__(
        self, max_workers: int | None = None, thread_name_prefix: str = "",
        initializer: Callable[..., object] | None = None, initargs: tuple[Any, ...] = (),
    ) -> None:
        self._max_workers = _DEFAULT_WORKERS if max_workers is None else max_workers
        if self._max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._thread_name_prefix = thread_name_prefix or f"ThreadPoolExecutor-{next(_pool_numbers)}"
        self._crew = _Crew(self._max_workers, self._thread_name_prefix, initializer, initargs)
        self._threads, self._work_queue = self._crew.threads, self._crew.work

    @property
    def _shutdown(self) -> bool:
        return self._crew.closed

    @property
    def _broken(self) -> str | bool:
        return self._crew.fault or False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
        """Have fn(*args, **kwargs) called, and return its future."""
        future = Future()
        self._crew.add(_WorkItem(future, fn, args, kwargs))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._crew.close()
        for item in self._crew.take_all() if cancel_futures else ():
            if item.future.cancel():
                item.future.set_running_or_notify_cancel()
        for thread in self._threads + self._crew.leavers if wait else ():
            thread.join()

    def __del__(self) -> None:
        if hasattr(self, "_crew"):
            self._crew.close()
