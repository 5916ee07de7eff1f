import asyncio
import logging
import logging.handlers
import queue
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

user = ContextVar("user")


def blocking(n):
    time.sleep(0.03 * n)
    print("thread", n, user.get())
    return n


async def ticking():
    await asyncio.sleep(0.045)
    print("the loop goes on")


async def double(n):
    await asyncio.sleep(0.01)
    return 2 * n


async def main():
    user.set("ann")
    loop = asyncio.get_running_loop()
    print(await asyncio.gather(asyncio.to_thread(blocking, 2), asyncio.to_thread(blocking, 1), ticking()))
    with ThreadPoolExecutor() as pool:
        print(await asyncio.wrap_future(pool.submit(asyncio.run, double(2))))
        for failing in (asyncio.get_running_loop, lambda: 1 / 0):
            print(await asyncio.gather(loop.run_in_executor(pool, failing), return_exceptions=True))
    print(await asyncio.to_thread(lambda: asyncio.run_coroutine_threadsafe(double(3), loop).result()))
    event = asyncio.Event()
    threading.Timer(0.01, loop.call_soon_threadsafe, [event.set]).start()
    await event.wait()
    try:
        await asyncio.wait_for(asyncio.to_thread(blocking, 1), 0.001)
    except TimeoutError:
        print("given up")


asyncio.run(main())
print("run waited for its executor", threading.active_count())

loop = asyncio.new_event_loop()
thread = threading.Thread(target=loop.run_forever)
thread.start()
print(asyncio.run_coroutine_threadsafe(double(4), loop).result(), loop.is_running())
endless = asyncio.run_coroutine_threadsafe(asyncio.sleep(60), loop)
print(endless.cancel(), asyncio.run_coroutine_threadsafe(double(5), loop).result(), asyncio.all_tasks(loop))
loop.call_soon_threadsafe(loop.stop)
thread.join()
loop.close()

records, shown = queue.Queue(), logging.StreamHandler(sys.stdout)
shown.setFormatter(logging.Formatter("%(threadName)s: %(message)s"))
logging.getLogger().addHandler(logging.handlers.QueueHandler(records))
with logging.handlers.QueueListener(records, shown):
    thread = threading.Thread(target=logging.warning, args=["hello"], name="speaker")
    thread.start()
    thread.join()
