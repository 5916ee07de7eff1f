# Inlined functions and generators have frames whenever a script looks for them.
import sys
import traceback

N = 12000


def stack(frame, depth):
    names = []
    while frame is not None and len(names) < depth:
        names.append((frame.f_code.co_name, frame.f_lineno))
        frame = frame.f_back
    return names


def places(e):
    return [(f.name, f.lineno, f.colno) for f in traceback.extract_tb(e.__traceback__)]


def divide(a, b):
    return a // b


def middle(i):
    doubled = i * 2
    return divide(doubled, N - 1 - i) + doubled


class Ratio:
    def __init__(self, i):
        self.value = middle(i)

    @property
    def twice(self):
        return 2 * middle(self.value)


def wrapped(f):
    def wrapper(*args, **kwargs):
        return f(*args, **kwargs)
    return wrapper


def ratios():
    for i in range(N):
        yield middle(i)


def passed_on(source):
    for x in source:
        yield x + 1


def delegating():
    yield from ratios()


def failing(make):
    total = 0
    for i in range(N):
        total += make(i)


def driving(source):
    total = 0
    for x in source:
        total += x


def constructing():
    for i in range(N):
        Ratio(i)


for run in (
    lambda: failing(middle),
    lambda: failing(wrapped(middle)),
    constructing,
    lambda: driving(passed_on(passed_on(ratios()))),
    lambda: driving(delegating()),
):
    try:
        run()
    except ZeroDivisionError as e:
        print(places(e)[2:])


def look(depth):
    frame = sys._getframe(1)
    return stack(frame, depth), sorted(frame.f_locals.items())


def inner(i, half):
    pair = (i, half)
    seen = look(3) if i % 2500 == 2499 else None
    return seen, pair, i, half


def outer(i):
    return inner(i, i / 2)[0]


def looking():
    for i in range(N):
        seen = outer(i)
        if seen:
            print(seen)


looking()


def peeking(n):
    total = 0
    for i in range(n):
        total += i
        if i == n - 2:
            frame = sys._getframe()
            print(stack(frame, 3), frame.f_locals["total"], frame.f_locals["i"])
        yield total + i


driving(passed_on(peeking(N)))


def own_frame(i):
    return sys._getframe() if i > 10000 else None


def kept_frames():
    frames = []
    for i in range(N):
        frame = own_frame(i)
        if frame is not None:
            frames.append(frame)
    print(len(frames), len({id(f) for f in frames}), stack(frames[0], 1), frames[-1].f_back.f_code.co_name)


kept_frames()


def live_frame():
    me, lines, total = sys._getframe(), set(), 0
    for i in range(N):
        lines.add(me.f_lineno)
        total += 2
        lines.add(me.f_lineno)
        if i % 1000 == 999:
            assert me.f_locals["total"] == total == 2 * i + 2
    print(sorted(lines))


live_frame()


def always_line():
    return sys._getframe(1).f_lineno


def each_turn():
    total = 0
    for i in range(N):
        if i & 1:
            total += always_line()
        else:
            total -= always_line()
    print(total)


each_turn()


def sometimes(i):
    if i % 3 == 0:
        raise ValueError(i)
    return i


def handled():
    return sys.exception()


def catching():
    lines = total = 0
    for i in range(N):
        try:
            total += sometimes(i)
            assert handled() is None
        except ValueError as e:
            assert handled() is e and e.__context__ is None
            lines += e.__traceback__.tb_lineno + e.__traceback__.tb_next.tb_lineno
            try:
                sometimes(0)
            except ValueError as again:
                assert again.__context__ is e
        finally:
            total += 1
    print(lines, total, sys.exception())


catching()


def unbound():
    for i in range(N):
        if i < N - 1:
            x = i
        y = x
        del x


try:
    unbound()
except UnboundLocalError as e:
    print(e, places(e)[-1])
