"""Concurrency with coroutines, on event loops with no sockets.

Tasks run in CPython's order. That order comes from how many turns of the loop lie between an event and
the task it wakes, so a change here that adds or saves a turn changes what scripts print.
"""

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARTS = {
    "asyncio._running": "Handle TimerHandle _get_running_loop get_event_loop get_running_loop set_event_loop",
    "asyncio.tasks": "Task all_tasks create_eager_task_factory create_task current_task eager_task_factory "
    "ensure_future gather iscoroutine iscoroutinefunction sleep",
    "asyncio._threads": "run_coroutine_threadsafe to_thread wrap_future",
    "asyncio.runners": "Runner run",
    "asyncio.exceptions": "BrokenBarrierError CancelledError IncompleteReadError InvalidStateError "
    "LimitOverrunError TimeoutError",
    "asyncio.futures": "Future isfuture",
    "asyncio.events": "AbstractEventLoop BaseEventLoop EventLoop SelectorEventLoop new_event_loop",
    "asyncio._waiting": "ALL_COMPLETED FIRST_COMPLETED FIRST_EXCEPTION as_completed shield wait",
    "asyncio.timeouts": "Timeout timeout timeout_at wait_for",
    "asyncio.taskgroups": "TaskGroup",
    "asyncio.locks": "Barrier BoundedSemaphore Condition Event Lock Semaphore",
    "asyncio.queues": "LifoQueue PriorityQueue Queue QueueEmpty QueueFull QueueShutDown",
    "asyncio._policy": "AbstractEventLoopPolicy DefaultEventLoopPolicy get_event_loop_policy set_event_loop_policy",
    "asyncio.graph": "future_add_to_awaited_by future_discard_from_awaited_by",
    "asyncio.protocols": "BaseProtocol BufferedProtocol DatagramProtocol Protocol SubprocessProtocol",
    "asyncio.transports": "BaseTransport DatagramTransport ReadTransport SubprocessTransport Transport WriteTransport",
    "asyncio.streams": "Server StreamReader StreamReaderProtocol StreamWriter open_connection open_unix_connection "
    "start_server start_unix_server",
    "asyncio.subprocess": "create_subprocess_exec create_subprocess_shell",
}
_load, __dir__ = _lazy.parts(globals(), _PARTS)
__all__ = " ".join(_PARTS.values()).split()


def __getattr__(name: str) -> Any:
    if f"asyncio.{name}" in _PARTS or name in ("base_events", "coroutines"):
        return __import__(f"asyncio.{name}", None, None, ("__name__",))
    return _load(name)
