import _thread
import atexit
import sys
import threading
import time
from threading import Event, Thread


def attempt(action, *args):
    try:
        return action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


go = Event()
thread = Thread(target=go.wait)
print(thread, thread.ident, attempt(thread.join))
thread.start()
thread.join(0.01)
print(thread.is_alive(), [t.name for t in threading.enumerate()], attempt(thread.start))
print(attempt(setattr, thread, "daemon", True), attempt(threading.current_thread().join))
print(sys._current_frames()[thread.ident].f_code.co_name)
go.set()
thread.join()
print(thread.is_alive(), threading.active_count(), threading.current_thread() is threading.main_thread())

threading.excepthook = lambda args: print("hook:", args.thread.name, repr(args.exc_value))
for target in (lambda: 1 / 0, sys.exit):
    thread = Thread(target=target, name="failing")
    thread.start()
    thread.join()

done = _thread.allocate_lock()
done.acquire()
_thread.start_new_thread(lambda a, b: (print(a, b, threading.current_thread().daemon), done.release()), (1,), {"b": 2})
done.acquire()

# A thread that spins gives way, to a sleeper too, whatever kind of variable it watches.
flag = False


def spin():
    shared = False

    def release():
        nonlocal shared
        global flag
        time.sleep(0.002)
        shared = True
        time.sleep(0.002)
        flag = True

    Thread(target=release).start()
    while not shared:
        pass
    while not flag:
        pass
    print("released")


sys.setswitchinterval(0.0005)
spin()

try:
    threading.Timer(0.01, _thread.interrupt_main).start()
    for _ in range(100):
        time.sleep(0.01)
except KeyboardInterrupt:
    print("interrupted")


def linger():
    threading.main_thread().join()
    print("after the script", threading.main_thread().is_alive())


def serve():
    try:
        Event().wait()
    finally:
        print("a daemon's finally clause does not run")


atexit.register(print, "exit functions come last")
Thread(target=serve, daemon=True).start()
Thread(target=linger).start()
