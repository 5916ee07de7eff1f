import threading
import time
from threading import Barrier, BoundedSemaphore, BrokenBarrierError, Condition, Event, Lock, RLock, Semaphore, Thread


def attempt(action, *args, **options):
    try:
        return action(*args, **options)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def elsewhere(action, *args, **options):
    outcome = []
    thread = Thread(target=lambda: outcome.append(attempt(action, *args, **options)))
    thread.start()
    thread.join()
    return outcome[0]


def together(count, work):
    threads = [Thread(target=work, args=(i,)) for i in range(count)]
    for thread in threads:
        thread.start()
    return lambda: [thread.join() for thread in threads]


lock = Lock()
print(attempt(lock.release), attempt(lock.acquire, False, 1), attempt(lock.acquire, timeout=-2), sep="\n")
with lock:
    print(lock.locked(), lock.acquire(False), elsewhere(lock.acquire, timeout=0.01))
lock.acquire()
print(elsewhere(lock.release), lock.locked(), isinstance(lock, Lock))

rlock = RLock()
with rlock, rlock:
    print(elsewhere(rlock.acquire, False), elsewhere(rlock.release))
print(rlock.locked())

# A lock guards what spans a wait.
total = 0


def add(_):
    global total
    for _ in range(5):
        with lock:
            seen = total
            time.sleep(0.001)
            total = seen + 1


together(3, add)()
print(total)

# A condition lets go of every level of its lock, and wakes only as many as it is told.
condition, woken = Condition(), []


def listen(i):
    with condition, condition:
        condition.wait()
        woken.append(i)


join = together(3, listen)
time.sleep(0.05)
with condition:
    condition.notify(2)
time.sleep(0.05)
print(sorted(woken))
with condition:
    print(condition.wait(0.01), condition.wait_for(lambda: 0, 0.01), condition.wait_for(lambda: "yes"))
    condition.notify_all()
join()
print(sorted(woken), attempt(condition.wait), attempt(condition.notify))

event = Event()
print(event.wait(0.01), event.wait(-1))
threading.Timer(0.01, event.set).start()
print(event.wait(), event.is_set())
timer = threading.Timer(60, print, ["never"])
timer.start()
timer.cancel()

permits, inside, most = Semaphore(2), [], []


def visit(i):
    with permits:
        inside.append(i)
        most.append(len(inside))
        time.sleep(0.02)
        inside.remove(i)


together(5, visit)()
print(max(most), Semaphore(0).acquire(timeout=0.01), attempt(BoundedSemaphore().release))

rounds, places = [], []
barrier = Barrier(3, action=lambda: rounds.append(barrier.n_waiting))
together(3, lambda _: places.extend(barrier.wait() for _ in range(2)))()
print(len(rounds), sorted(places), attempt(barrier.wait, 0.01), barrier.broken)
barrier.reset()
join = together(2, lambda _: places.append(attempt(barrier.wait)))
time.sleep(0.05)
print(barrier.n_waiting)
barrier.reset()
join()
print(places[-2:], barrier.broken, issubclass(BrokenBarrierError, RuntimeError))
