# expect: memory
import sys
import threading

sys.setrecursionlimit(100_000)
never = threading.Event()


def descend(depth):
    return sorted([depth - 1], key=descend) if depth else never.wait()


while True:
    threading.Thread(target=descend, args=(3000,)).start()
