# RecursionError comes at the same depth, whatever is inlined.
import sys

deepest = 0


def leaf(n):
    global deepest
    deepest = n


def plain(n):
    leaf(n)
    plain(n + 1)


def ping(n):
    leaf(n)
    pong(n + 1)


def pong(n):
    ping(n + 1)


class Node:
    def down(self, n):
        leaf(n)
        self.down(n + 1)


def one(n):
    leaf(n)
    yield n


def through_generator(n):
    for x in one(n):
        pass
    through_generator(n + 1)


def nested(n):
    leaf(n)
    for x in nested(n + 1):
        yield x


def drain(n):
    for x in nested(n):
        pass


def depth_of(f):
    try:
        f(0)
    except RecursionError:
        return deepest


for limit in (200, 61, 500):
    sys.setrecursionlimit(limit)
    for f in (plain, ping, Node().down, through_generator, drain):
        print(f.__name__, {limit - depth_of(f) for _ in range(25)})


def three(n):
    return two(n) + 1


def two(n):
    return abs(n) + first(n)


def first(n):
    return n


def loop(turns):
    total = 0
    for i in range(turns):
        total += three(i)
    return total


def at_depth(n, turns):
    return at_depth(n - 1, turns) if n else loop(turns)


sys.setrecursionlimit(100)
loop(12000)
for n in range(91, 99):
    try:
        print(n, at_depth(n, 1000))
    except RecursionError:
        print(n, "too deep")


def lowering():
    for i in range(12000):
        if i == 10000:
            sys.setrecursionlimit(34)
        try:
            three(i)
        except RecursionError:
            return i


def below(n):
    return below(n - 1) if n else lowering()


print(below(29))
sys.setrecursionlimit(1000)
print(sys._getframe().f_back)
