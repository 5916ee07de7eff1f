# A generator that is inlined into a loop is still there to be meddled with.
import inspect

N = 12000


def numbers(n):
    total = 0
    for i in range(n):
        total += i
        yield total + i


def passed_on(source):
    for x in source:
        yield x + 1


def delegating(source):
    yield from source


def guarded(n):
    for i in range(n):
        try:
            yield i
        except KeyError:
            yield -1


def describe(g):
    frame = g.gi_frame
    return inspect.getgeneratorstate(g), g.gi_running, g.gi_suspended, frame and frame.f_lineno, frame and frame.f_locals.get("total")


def throw(g):
    try:
        return g.throw(KeyError(1))
    except KeyError as e:
        return repr(e)


TEMPLATE = """
def drive(outer, target, meddle):
    count = total = 0
    seen = None
    for x in outer:
        count += 1
        total += x
        if count == 10000:
            seen = meddle(target)
    return count, total, seen, inspect.getgeneratorstate(outer), inspect.getgeneratorstate(target)
"""

for meddle in (describe, lambda g: g.close(), throw, next, lambda g: g.send(3), lambda g: len(list(g))):
    for source, wrap, inner in ((numbers, iter, True), (guarded, iter, True), (numbers, passed_on, True), (guarded, passed_on, False), (guarded, delegating, True)):
        exec(TEMPLATE)
        g = source(N)
        outer = wrap(g)
        print(drive(outer, g if inner else outer, meddle))


def shared():
    g, total = numbers(2 * N + 1), 0
    for a in g:
        for b in g:
            total += b - a
            break
    print(total)


shared()


def two_of_a_kind(a, b):
    total = 0
    for x in a:
        total += x - next(b, 0)
    return total


g = numbers(N)
print(two_of_a_kind(numbers(N), numbers(N)), two_of_a_kind(g, g))


def selfish(how):
    for i in range(N):
        if i >= 10000 and i % 400 == 0:
            try:
                print(how(me))
            except ValueError as e:
                print(i, e)
        yield i


def loop_over(g):
    total = 0
    for x in g:
        total += x
    return total


for how in (loop_over, next, lambda g: g.close(), lambda g: describe(g)[:3]):
    me = passed_on(selfish(how))
    print(loop_over(me))


def stopping(n):
    for i in range(n):
        yield i
    raise StopIteration


try:
    loop_over(g := passed_on(stopping(N)))
except RuntimeError as e:
    print(e, describe(g))


def resumed_later():
    g, total = numbers(N), 0
    for x in g:
        if x > 13_000_000:
            break
    print(x, next(g), describe(g)[:4])


resumed_later()


def made_in_the_loop():
    kept = []
    for i in range(N):
        g = numbers(3)
        for x in g:
            if i % 2000 == 1999 and x:
                kept.append(g)
                break
        else:
            assert next(g, None) is None
    print([list(g) for g in kept])


made_in_the_loop()


def averager():
    total = count = 0
    while True:
        x = yield total
        if x is None:
            return count
        total += x
        count += 1


def sending():
    g = averager()
    next(g)
    try:
        for i in range(N + 1):
            last = g.send(None if i == N else 0.5 if i == 10000 else i)
    except StopIteration as e:
        print(last, e.value)


sending()


def handling():
    import sys
    try:
        raise KeyError
    except KeyError:
        for i in range(N):
            yield sys.exception() is not None


def outside_the_handler():
    import sys
    print(sum(inside + (sys.exception() is None) for inside in handling()))


outside_the_handler()


def advancing_or_calling():
    g, total = numbers(3 * N), 0
    for how in (lambda g: 1, next):
        for i in range(N):
            total += how(g)
    for how in (next, lambda g: 1) * (N // 2):
        total += how(g)
    print(total)


advancing_or_calling()
