"""The interface of multiprocessing, over threads."""

from queue import Queue
from threading import Barrier, BoundedSemaphore, Condition, Event, Lock, RLock, Semaphore
from threading import Thread as Process
from threading import current_thread as current_process

from ._threads import ThreadPool as Pool

JoinableQueue = Queue

__all__ = [
    "Barrier", "BoundedSemaphore", "Condition", "Event", "JoinableQueue", "Lock", "Pool", "Process", "Queue", "RLock",
    "Semaphore", "current_process",
]
