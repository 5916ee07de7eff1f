"""Threads that take turns, and the means to coordinate them.

Most importers want only a lock or a local, which are native, so the rest is compiled when it is first named.
"""

from _thread import TIMEOUT_MAX, RLock, get_ident, get_native_id, stack_size
from _thread import LockType as Lock
from _thread import _local as local

import _lazy

__all__ = [
    "TIMEOUT_MAX", "Barrier", "BoundedSemaphore", "BrokenBarrierError", "Condition", "Event", "ExceptHookArgs", "Lock",
    "RLock", "Semaphore", "Thread", "ThreadError", "Timer", "active_count", "current_thread", "enumerate", "excepthook",
    "get_ident", "get_native_id", "getprofile", "gettrace", "local", "main_thread", "setprofile",
    "setprofile_all_threads", "settrace", "settrace_all_threads", "stack_size",
]

ThreadError = RuntimeError
_CRLock = _PyRLock = _RLock = RLock
_allocate_lock = Lock

__getattr__, __dir__ = _lazy.parts(globals(), {
    "threading._threads": "Thread Timer _DummyThread _MainThread _active active_count activeCount "
    "current_thread currentThread enumerate main_thread",
    "threading._hooks": "ExceptHookArgs __excepthook__ excepthook getprofile gettrace setprofile "
    "setprofile_all_threads settrace settrace_all_threads",
    "threading._conditions": "Condition Event",
    "threading._counting": "Barrier BoundedSemaphore BrokenBarrierError Semaphore",
})
