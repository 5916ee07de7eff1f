import queue
import threading
import time
from concurrent.futures import FIRST_COMPLETED, FIRST_EXCEPTION, Future, ThreadPoolExecutor, as_completed, wait


def attempt(action, *args, **options):
    try:
        return action(*args, **options)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def slowly(n):
    time.sleep(n * 0.03)
    return 6 // n


with ThreadPoolExecutor(3, "worker") as pool:
    print([f.result() for f in as_completed([pool.submit(slowly, n) for n in (3, 1, 2)])])
    print(list(pool.map(slowly, (2, 1))), list(pool.map(pow, range(5), range(5), buffersize=2)))
    print(attempt(list, pool.map(slowly, (1, 0))), attempt(list, pool.map(slowly, [2], timeout=0.01)))
    for when, n in ((FIRST_COMPLETED, 1), (FIRST_EXCEPTION, 0)):
        done, waiting = wait([pool.submit(slowly, 3), pool.submit(slowly, n)], return_when=when)
        print([type(f.exception()).__name__ for f in done], len(waiting), len(wait(waiting).done))
    print(attempt(list, as_completed([Future()], 0.01)), sorted(t.name for t in threading.enumerate()))
print(attempt(pool.submit, print), threading.active_count())

gate, pool = threading.Event(), ThreadPoolExecutor(1)
first, second, third = pool.submit(gate.wait), pool.submit(print), pool.submit(print)
second.add_done_callback(lambda f: print("callback", f.cancelled()))
time.sleep(0.02)
print(first.running(), first.cancel(), second.cancel(), attempt(second.result), attempt(first.result, 0.01))
pool.shutdown(wait=False, cancel_futures=True)
gate.set()
print(first.result(), third.cancelled(), repr(first).split()[-3:], attempt(first.set_result, 1)[:27])

with ThreadPoolExecutor(1, initializer=slowly, initargs=(0,)) as pool:
    print(attempt(lambda: pool.submit(print).result()))

line, taken = queue.Queue(2), []


def consume():
    try:
        while True:
            taken.append(line.get())
            line.task_done()
    except queue.ShutDown:
        taken.append("end")


consumer = threading.Thread(target=consume)
consumer.start()
for item in range(6):
    line.put(item)
line.join()
line.shutdown()
consumer.join()
simple = queue.SimpleQueue()
threading.Timer(0.05, simple.put, ["late"]).start()
print(taken, attempt(simple.get, timeout=0.001), simple.get())

# Work that nobody waits for is done before the script ends.
unclosed = ThreadPoolExecutor(2)
unclosed.submit(lambda: print(slowly(1)))
