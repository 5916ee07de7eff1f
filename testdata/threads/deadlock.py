"""CPython would hang, so the expected output is coil's own."""

import asyncio
import queue
import threading
import time
from concurrent.futures import Future


def attempt(action):
    try:
        print(action())
    except RuntimeError as error:
        print(error)


attempt(queue.Queue().get)
attempt(Future().result)
attempt(lambda: asyncio.run(asyncio.Event().wait()))


class Holder:
    def __init__(self, lock):
        self.lock, self.cycle = lock, self
        lock.acquire()

    def __del__(self):
        self.lock.release()


abandoned = threading.Lock()
Holder(abandoned)
attempt(abandoned.acquire)

first, second = threading.Lock(), threading.Lock()


def cross(a, b):
    with a:
        time.sleep(0.01)
        with b:
            pass


threading.Thread(target=cross, args=(first, second), name="left").start()
right = threading.Thread(target=cross, args=(second, first), name="right")
right.start()
attempt(right.join)
