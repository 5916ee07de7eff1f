# A fresh delegate runs as an ordinary frame until it suspends; none of that may show.
import sys


def leaf(n):
    try:
        got = yield n
        print("leaf got", got, sys.exception())
        yield n + 1
    finally:
        print("leaf done", n)
    return n * 10


def quiet(n):
    return n
    yield


def middle(depth):
    try:
        total = yield from quiet(depth)
        total += yield from (middle(depth - 1) if depth else leaf(7))
        total += yield from leaf(depth)
        return total
    finally:
        print("middle done", depth)


def handling():
    try:
        raise KeyError("outer")
    except KeyError:
        return (yield from leaf(1))


def drain(g):
    try:
        print(next(g))
        while True:
            print(g.send("x"))
    except StopIteration as stop:
        print("result", stop.value)


drain(middle(2))
drain(handling())

g = middle(3)
next(g)
g.close()

g = middle(2)
next(g)
try:
    g.throw(ValueError("thrown"))
except ValueError as error:
    tb, names = error.__traceback__, []
    while tb:
        names.append(tb.tb_frame.f_code.co_name)
        tb = tb.tb_next
    print(names)

# Once a link is handed out, it can be driven on its own.
g = middle(1)
next(g)
inner = g.gi_yieldfrom
print(inner.__name__, inner.gi_yieldfrom.__name__, inner.send("direct"), next(g))
g.close()


def stops():
    raise StopIteration(3)
    yield


def relays():
    try:
        yield from stops()
    except RuntimeError as error:
        yield repr(error), repr(error.__cause__)


print(list(relays()))
try:
    leaf(0).throw(StopIteration(1))
except StopIteration as stop:
    print("not started", stop.value)


def deeper(n):
    yield n
    yield from deeper(n + 1)


try:
    for level in deeper(0):
        pass
except RecursionError:
    print("a chain counts towards the recursion limit:", 900 < level < 1100)
