# Chains of yield from and await are made, resumed and finished by machine code, and are still there to be meddled with.
import gc
import sys
import traceback


def build(low, high):
    if low < high:
        middle = (low + high) // 2
        return build(low, middle), middle, build(middle + 1, high)


def walk(node):
    if node is not None:
        yield from walk(node[0])
        yield node[1]
        yield from walk(node[2])


class Tree:
    def __init__(self, node):
        self.value = node[1]
        self.children = [Tree(child) for child in (node[0], node[2]) if child]

    def __iter__(self):
        yield self.value
        for child in self.children:
            yield from child


def counting(node):
    """Each link keeps an object that it will not read again, is sent values, and has a result."""
    if node is None:
        return 0
    unread = [node]
    left = yield from counting(node[0])
    sent = yield node[1]
    return left + (sent or 0) + (yield from counting(node[2]))


def guarded(node):
    if node is not None:
        try:
            yield from guarded(node[0])
            yield node[1]
        finally:
            closed.append(node[1])
        yield from walk(node[2])


def handling(node):
    try:
        raise KeyError(node[1])
    except KeyError:
        yield from reporting(node)


def reporting(node):
    if node is not None:
        yield from reporting(node[0])
        yield sys.exception().args[0] + node[1]
        yield from reporting(node[2])


def checksum(items):
    total = 0
    for _, x in enumerate(items):
        total = (total * 31 + x) % 1000003
    return total


def by_loop(items):
    total = 0
    for x in items:
        total = (total * 31 + x) % 1000003
    return total


def by_send(g):
    try:
        x = next(g)
        while True:
            x = g.send(x % 7)
    except StopIteration as stop:
        return stop.value


tree, closed = build(0, 1500), []
for make in (walk, Tree, counting, guarded, handling):
    print(make.__name__, checksum(make(tree)), by_loop(make(tree)), checksum(list(make(tree))))
print(by_send(counting(tree)), checksum(closed))


class Watched:
    def __del__(self):
        closed.append("del")


watched = Watched()
print(by_loop(counting(tree)), by_send(counting(tree)))
del watched


def lines(g):
    found = []
    while g is not None:
        found.append(g.gi_frame.f_lineno)
        g = g.gi_yieldfrom
    return found


def throw(g):
    try:
        g.throw(ValueError())
    except ValueError as e:
        return [entry.lineno for entry in traceback.extract_tb(e.__traceback__)]


for meddle in (lines, throw, lambda g: g.close(), lambda g: gc.collect() * 0, lambda g: next(g.gi_yieldfrom)):
    g, total = walk(tree), 0
    for x in g:
        total += x
        if x == 1000:
            print(meddle(g))
    print(total)


def reentering(node, outer):
    if node is not None:
        yield from reentering(node[0], outer)
        if node[1] == 1400:
            try:
                next(outer[0])
            except ValueError as e:
                print(e, [entry.lineno for entry in traceback.extract_stack()])
        yield node[1]
        yield from reentering(node[2], outer)


outer = []
outer.append(reentering(tree, outer))
print(by_loop(outer[0]))


class Pause:
    def __await__(self):
        return (yield 1)


async def double(x):
    return 2 * x


async def paths(depth, pause):
    if depth < 2:
        return await double(await pause)
    return await paths(depth - 1, pause) + await paths(depth - 2, pause)


def drive(coroutine, at=-1, meddle=None):
    pauses = 0
    try:
        coroutine.send(None)
        while True:
            pauses += 1
            if pauses == at:
                meddle()
            coroutine.send(pauses)
    except StopIteration as stop:
        return stop.value, pauses
    except TypeError as e:
        return str(e), pauses, len(traceback.extract_tb(e.__traceback__))


print(drive(paths(16, Pause())))
print(drive(paths(16, Pause()), 1200, lambda: setattr(Pause, "__await__", lambda self: (yield 2) - 1)))
print(drive(paths(16, Pause()), 1200, lambda: delattr(Pause, "__await__")))


def descend(n):
    """The links that are suspended count towards the recursion limit."""
    yield n
    yield from descend(n + 1)


def deepest():
    try:
        for n in descend(0):
            pass
    except RecursionError:
        return n


sys.setrecursionlimit(150)
depths = {deepest() for _ in range(40)}
print(len(depths), 140 < min(depths) < 150)
