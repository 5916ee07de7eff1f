# Dropped generators close at once even when hints have no credit left, as they must in a lowered program too.
import functools
import gc
import itertools


opened = 0


def rows():
    global opened
    opened += 1
    try:
        yield 1
        yield 20
        yield 3
    finally:
        opened -= 1


def deco(f):
    @functools.wraps(f)
    def w(*a, **k):
        return f(*a, **k)

    return w


drows = deco(rows)


class T:
    def __iter__(self):
        return rows()

    @property
    def p(self):
        return rows()


class U:
    def __iter__(self):
        yield from rows()


def use(g):
    return next(g)


def t_next():
    next(rows())


def t_any():
    any(rows())


def t_anygen():
    any(p > 10 for p in rows())


def t_in():
    20 in rows()


def t_enum():
    for i, x in enumerate(rows()):
        break


def t_zip():
    for i, x in zip(range(1), rows()):
        pass


def t_islice():
    list(itertools.islice(rows(), 1))


def t_var():
    g = rows()
    next(g)


def t_rebind():
    g = rows()
    next(g)
    g = None
    assert_closed()


def t_deco():
    for x in drows():
        break


def t_iter():
    for x in T():
        break


def t_iter2():
    for x in U():
        break


def t_prop():
    for x in T().p:
        break


def t_pass():
    use(rows())


def t_send():
    g = rows()
    g.send(None)


def t_unpack():
    try:
        (a,) = rows()
    except ValueError:
        pass


def t_varloop():
    g = rows()
    for x in g:
        break


def outer():
    g = rows()
    yield next(g)


def t_nested():
    next(outer())


def outer2():
    for x in enumerate(rows()):
        yield x


def t_nested2():
    next(outer2())


def outer3():
    any(rows())
    assert_closed()
    g = rows()
    next(g)
    g = None
    assert_closed()
    yield


def t_inside():
    list(outer3())


late = 0


def assert_closed():
    global late
    late += opened > 0


class Handle:
    def __init__(self):
        global opened
        opened += 1

    def __del__(self):
        global opened
        opened -= 1


def holder():
    handle = Handle()
    yield
    handle = None
    assert_closed()
    handle = Handle()
    yield


def t_handle():
    next(holder())


def t_handle_rebound():
    list(holder())


def t_islice_loop():
    for x in enumerate(itertools.islice(rows(), 1)):
        pass


def t_many_steps():
    g = (x for _ in range(50) for x in rows())
    for _ in range(100):
        use(g)


class Cycle:
    def __del__(self):
        pass


def use_up_credit():
    for _ in range(400):
        cycle = Cycle()
        cycle.me = cycle


heap = [[i] for i in range(5000)]
for t in [
    t_next,
    t_any,
    t_anygen,
    t_in,
    t_enum,
    t_zip,
    t_islice,
    t_var,
    t_rebind,
    t_deco,
    t_iter,
    t_iter2,
    t_prop,
    t_pass,
    t_send,
    t_unpack,
    t_varloop,
    t_nested,
    t_nested2,
    t_inside,
    t_handle,
    t_handle_rebound,
    t_islice_loop,
    t_many_steps,
]:
    t()  # a function's first generator may be found to hold another only after it is made
    gc.collect()
    late = 0
    if t is t_next:
        use_up_credit()
    for _ in range(6):
        t()
        assert_closed()
    gc.collect()
    print(t.__name__, late)
