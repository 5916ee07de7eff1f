"""Handlers that buffer, queue or rotate. Those that need a network refuse to be made."""

from copy import copy

import _lazy

from ._handlers import Handler
from ._records import ERROR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BufferingHandler(Handler):
    def __init__(self, capacity: int) -> None:
        super().__init__()
        self.capacity = capacity
        self.buffer: list[Any] = []

    def shouldFlush(self, record: Any) -> bool:
        return len(self.buffer) >= self.capacity

    def emit(self, record: Any) -> None:
        self.buffer.append(record)
        if self.shouldFlush(record):
            self.flush()

    def flush(self) -> None:
        self.buffer.clear()

    def _flush_for_exit(self) -> None:
        if type(self).flush is not BufferingHandler.flush:  # which would only lose the records
            super()._flush_for_exit()

    def close(self) -> None:
        self.flush()
        super().close()


class MemoryHandler(BufferingHandler):
    def __init__(
        self, capacity: int, flushLevel: int = ERROR, target: Handler | None = None, flushOnClose: bool = True
    ) -> None:
        super().__init__(capacity)
        self.flushLevel, self.target, self.flushOnClose = flushLevel, target, flushOnClose

    def shouldFlush(self, record: Any) -> bool:
        return record.levelno >= self.flushLevel or super().shouldFlush(record)

    def setTarget(self, target: Handler | None) -> None:
        self.target = target

    def flush(self) -> None:
        if self.target is not None:
            records, self.buffer = self.buffer, []
            for record in records:
                self.target.handle(record)

    def close(self) -> None:
        if self.flushOnClose:
            self.flush()
        self.target = None
        super().close()


class QueueHandler(Handler):
    def __init__(self, queue: Any) -> None:
        super().__init__()
        self.queue = queue
        self.listener: QueueListener | None = None

    def prepare(self, record: Any) -> Any:
        text = self.format(record)
        flat = copy(record)
        vars(flat).update(message=text, msg=text, args=None, exc_info=None, exc_text=None, stack_info=None)
        return flat

    def enqueue(self, record: Any) -> None:
        self.queue.put_nowait(record)

    def emit(self, record: Any) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)


class QueueListener:
    """Passes the records of a queue to handlers, on a thread of its own."""

    _sentinel = None

    def __init__(self, queue: Any, *handlers: Handler, respect_handler_level: bool = False) -> None:
        self.queue, self.handlers, self.respect_handler_level = queue, handlers, respect_handler_level
        self._thread: Any = None

    def __enter__(self) -> QueueListener:
        self.start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.stop()

    def dequeue(self, block: bool) -> Any:
        return self.queue.get(block)

    def prepare(self, record: Any) -> Any:
        return record

    def handle(self, record: Any) -> None:
        record = self.prepare(record)
        for handler in self.handlers:
            if record.levelno >= handler.level or not self.respect_handler_level:
                handler.handle(record)

    def _monitor(self) -> None:
        from queue import Empty

        task_done = getattr(self.queue, "task_done", lambda: None)
        try:
            while (record := self.dequeue(True)) is not self._sentinel:
                self.handle(record)
                task_done()
            task_done()
        except Empty:  # from a dequeue that has a timeout
            pass

    def start(self) -> None:
        from threading import Thread

        if self._thread is not None and self._thread.is_alive():
            raise RuntimeError("Listener already started")
        self._thread = Thread(target=self._monitor, daemon=True)
        self._thread.start()

    def enqueue_sentinel(self) -> None:
        self.queue.put_nowait(self._sentinel)

    def stop(self) -> None:
        """Wait until the records that are in the queue have been handled."""
        thread, self._thread = self._thread, None
        if thread is not None and thread.is_alive():
            self.enqueue_sentinel()
            thread.join()


def __getattr__(name: str) -> Any:
    if name not in ("DatagramHandler", "HTTPHandler", "SMTPHandler", "SocketHandler", "SysLogHandler"):
        return _load(name)
    from _unoffered import refused_class

    return globals().setdefault(name, refused_class(__name__, name, "networking", Handler))


_load, __dir__ = _lazy.parts(globals(), {
    "logging._rotating": "BaseRotatingHandler RotatingFileHandler TimedRotatingFileHandler WatchedFileHandler",
})
