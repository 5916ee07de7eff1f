# The threads race on code that is machine code by then, and that allocates less for it.
import sys
import threading


class Point:
    def __init__(self, x):
        self.x = x


def pairs(n):
    for i in range(n):
        yield i, Point(i)


def depth(n):
    return depth(n - 1) + 1 if n else 0


def odd_jobs(i, table):
    try:
        table[str(i % 50)] = min(len(table), abs(i - 9), table[str(i % 53)])
    except KeyError:
        table[str(i % 53)] = isinstance(i, (int, float)) + depth(i % 40)
    return len(bytes(i % 9000)) + sum(x for x in (i, i)) + len(f"{i}".zfill(9) + "x")


def work(name, n):
    global count
    table = {}
    for pair in pairs(n):
        if pair[0] % 8 == 0:
            odd_jobs(pair[0], table)
        seen = count
        count = (lambda: seen + 1)()
        if turns[-1][0] != name:
            turns.append((name, pair[1].x))


sys.setswitchinterval(0.0005)
count, turns = 0, [("main", 0)]
work("main", WARM_UP)
threads = [threading.Thread(target=work, args=(name, 6000)) for name in "abc"]
for thread in threads:
    thread.start()
work("main", 6000)
for thread in threads:
    thread.join()
assert len(turns) > 20
print(count, turns)
