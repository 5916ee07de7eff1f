# Clean-up runs at the same point in a hot loop as in a cold one, and collections find what machine code holds.
import gc
import weakref

N = 10000
log = []


class Noisy:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        log.append(self.n)


class Plain:
    def __init__(self, item):
        self.item = item


def closing(n):
    try:
        yield n
        yield n
    finally:
        log.append(n)


def make(n):
    return Noisy(n)


def use(n):
    held = Noisy(n)
    return len(log)


def first(n):
    for x in closing(n):
        return x


def dropped_at_once():
    late = 0
    for i in range(N):
        log.clear()
        Noisy(1)
        late += log != [1]
        make(2)
        late += log != [1, 2]
        late += use(3) != 2 or log != [1, 2, 3]
        for x in closing(4):
            break
        late += log != [1, 2, 3, 4]
        late += first(5) != 5 or log != [1, 2, 3, 4, 5]
    print(late)


def rebound():
    wrong, held = 0, Noisy(-1)
    for i in range(N):
        log.clear()
        held = Noisy(i)
        wrong += log != [i - 1]
    print(wrong)


def outlives_the_loop():
    log.clear()
    held, g, total = Noisy("held"), closing("generator"), 0
    next(g)
    for i in range(N):
        total += Plain(i).item
        if i % 2000 == 1999:
            gc.collect()
    print(total, log)
    del held
    print(log)
    del g
    print(log)


dropped_at_once()
rebound()
outlives_the_loop()


def collect_sometimes(i):
    if i % 1500 == 1499:
        gc.collect()
        return len(log)
    return 0


def unread(held, i):
    return collect_sometimes(i)


def only_in_unbuilt_objects():
    log.clear()
    stock, early = [Noisy(i) for i in range(N // 1500)], 0
    for i in range(N):
        box = Plain((stock.pop() if i % 1500 == 1499 else None,))
        early += unread(box, i)
        box = None
    gc.collect()
    print(early, log)


only_in_unbuilt_objects()


def holder(held, n):
    for i in range(n):
        yield i


def held_by_a_generator():
    log.clear()
    early = 0
    for i in holder(Plain(Noisy("in a generator")), N):
        early += collect_sometimes(i)
    gc.collect()
    print(early, log)


held_by_a_generator()


def weak():
    refs, alive = [], 0
    for i in range(N):
        box = Plain(i)
        if i % 1000 == 999:
            refs.append(weakref.ref(box, lambda ref: log.append("gone")))
            gc.collect()
            alive += sum(ref() is not None for ref in refs) + (refs[-1]() is box)
    del box
    gc.collect()
    print(alive, [ref() for ref in refs], log)


log.clear()
weak()


def gains_a_finaliser():
    class Late:
        def __init__(self, n):
            self.n = n

    log.clear()
    for i in range(N):
        if i == N - 3:
            Late.__del__ = lambda self: log.append(self.n)
        Late(i)
    gc.collect()
    print(sorted(log))


gains_a_finaliser()


def code_keeps_nothing_alive():
    class Passing:
        def method(self):
            return 1

    def loop(o):
        total = 0
        for i in range(N):
            total += o.method()
        return total

    total, ref = loop(Passing()), weakref.ref(Passing)
    del Passing
    gc.collect()
    print(total, ref(), loop(type("Next", (), {"method": lambda self: 2})()))


code_keeps_nothing_alive()


def walked():
    total = 0
    for i in holder(None, N):
        box = Plain((i, [i]))
        read = lambda: box.item[1][0]
        if i % 500 == 0:
            bytes(40_000_000 if i == 9000 else 100_000)  # enough to have memory measured
        total += read() + box.item[0]
    print(total)


walked()
