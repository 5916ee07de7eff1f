"""Thread objects, and the register of those that are running."""

import sys
from _thread import _current_handle, _main_handle, _ThreadHandle, get_ident  # type: ignore[attr-defined]
from itertools import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

_active: dict[int, Thread] = {}  # one that was cut short stays here until enumerate notices
_numbers = count(1)


def _deprecated(old: str, advice: str) -> None:
    from warnings import warn

    warn(f"{old}() is deprecated, {advice} instead", DeprecationWarning, stacklevel=3)


class Thread:
    """A line of calls that takes turns with the others. Give it a target, or override run."""

    __module__ = "threading"
    _initialized = False

    def __init__(
        self, group: None = None, target: Callable[..., object] | None = None, name: object = None,
        args: Iterable[Any] = (), kwargs: Mapping[str, Any] | None = None, *, daemon: bool | None = None,
        context: Any = None,
    ) -> None:
        if group is not None:
            raise AssertionError("group argument must be None for now")
        if not name:
            name = f"Thread-{next(_numbers)}"
            if hasattr(target, "__name__"):
                name += f" ({target.__name__})"  # type: ignore[union-attr]
        self._name = str(name)
        self._target, self._args, self._kwargs = target, args, {} if kwargs is None else kwargs
        self._daemonic: bool = current_thread().daemon if daemon is None else daemon
        self._context = context
        self._os_thread_handle: Any = _ThreadHandle()
        self._stderr = sys.stderr
        self._initialized = True

    def _handle_if_initialized(self) -> Any:
        if not self._initialized:
            raise RuntimeError("Thread.__init__() not called")
        return self._os_thread_handle

    def __repr__(self) -> str:
        ident = self.ident
        words = ["initial" if ident is None else "stopped" if self._os_thread_handle.is_done() else "started"]
        words += ["daemon"] * bool(self._daemonic) + [str(ident)] * (ident is not None)
        return f"<{type(self).__name__}({self._name}, {' '.join(words)})>"

    def start(self) -> None:
        """Call run on a new thread, which takes its first turn at once."""
        if not self._initialized:
            raise RuntimeError("thread.__init__() not called")
        self._os_thread_handle.start(self._bootstrap, self._name, self._daemonic)

    def run(self) -> None:
        target, args, kwargs = self._target, self._args, self._kwargs
        self._target, self._args, self._kwargs = None, (), {}  # a finished thread keeps nothing alive
        if target is not None:
            target(*args, **kwargs)

    def _bootstrap(self) -> None:
        _active[get_ident()] = self
        try:
            if self._context is None:
                self.run()
            else:
                self._context.run(self.run)
        except BaseException as error:
            from ._hooks import report

            report(self, error)
        finally:
            _active.pop(get_ident(), None)

    def join(self, timeout: float | None = None) -> None:
        """Wait until the thread ends, or the timeout passes."""
        handle = self._handle_if_initialized()
        if handle.ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if handle is _current_handle():
            raise RuntimeError("cannot join current thread")
        handle.join(timeout)

    def is_alive(self) -> bool:
        handle = self._handle_if_initialized()
        return handle.ident is not None and not handle.is_done()

    @property
    def name(self) -> str:
        self._handle_if_initialized()
        return self._name

    @name.setter
    def name(self, name: object) -> None:
        self._handle_if_initialized()
        self._name = str(name)

    @property
    def ident(self) -> int | None:
        return self._handle_if_initialized().ident

    native_id = _ident = ident

    @property
    def daemon(self) -> bool:
        """Whether the run may end without waiting for this thread."""
        self._handle_if_initialized()
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        if self.ident is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemonic = daemonic

    def isDaemon(self) -> bool:
        _deprecated("isDaemon", "get the daemon attribute")
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        _deprecated("setDaemon", "set the daemon attribute")
        self.daemon = daemonic

    def getName(self) -> str:
        _deprecated("getName", "get the name attribute")
        return self.name

    def setName(self, name: str) -> None:
        _deprecated("setName", "set the name attribute")
        self.name = name


class Timer(Thread):
    """A thread that calls a function after some seconds, unless it is cancelled first."""

    __module__ = "threading"

    def __init__(
        self, interval: float, function: Callable[..., object], args: Iterable[Any] | None = None,
        kwargs: Mapping[str, Any] | None = None,
    ) -> None:
        from ._conditions import Event

        super().__init__()
        self.interval, self.function, self.finished = interval, function, Event()
        self.args, self.kwargs = [] if args is None else args, {} if kwargs is None else kwargs

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    __module__ = "threading"

    def __init__(self) -> None:
        super().__init__(name="MainThread", daemon=False)
        self._os_thread_handle = _main_handle()
        _active[self._os_thread_handle.ident] = self


class _DummyThread(Thread):
    """Stands for a thread that _thread started."""

    __module__ = "threading"

    def __init__(self) -> None:
        super().__init__(name=f"Dummy-{next(_numbers)}", daemon=True)
        self._os_thread_handle = _current_handle()
        _active[get_ident()] = self

    def join(self, timeout: float | None = None) -> None:
        raise RuntimeError("cannot join a dummy thread")


_main = _MainThread()


def main_thread() -> Thread:
    return _main


def current_thread() -> Thread:
    thread = _active.get(get_ident())
    return _DummyThread() if thread is None else thread


def enumerate() -> list[Thread]:
    """Return the main thread, and the others that have started and not ended."""
    for ident, thread in _active.copy().items():
        if thread is not _main and thread._os_thread_handle.is_done():
            _active.pop(ident, None)
    return list(_active.values())


def active_count() -> int:
    return len(enumerate())


def currentThread() -> Thread:
    _deprecated("currentThread", "use current_thread()")
    return current_thread()


def activeCount() -> int:
    _deprecated("activeCount", "use active_count()")
    return active_count()
