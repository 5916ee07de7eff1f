# An object that machine code has not built is still one object.
N = 12000


class Box:
    def __init__(self, item):
        self.item = item

    def get(self):
        return self.item


def counter():
    n = 0

    def bump():
        nonlocal n
        n += 1
        return n

    def read():
        return n
    return bump, read


def same(x):
    return x


def aliases(last):
    for i in range(N):
        box = Box([i])
        pair = (box, same(box))
        box.me = box
        method = box.get
        bump, read = counter()
        bump()
        assert pair[0] is pair[1] and box is not Box(i) and method.__self__ is box
        step = i + (last if i == N - 1 else 1)
        pair[0].item.append(step)
        bump()
        assert pair[1].me.item is method() and len(box.item) == 2 and read() == 2
    print(pair[0] is pair[1] is box.me, box.item, bump(), read(), bump.__closure__[0] is read.__closure__[0], list(vars(box)))


aliases(0.5)
aliases(1 << 63)


def escapes_rarely():
    kept = []
    for i in range(N):
        box = Box(i)
        pair = (box, box)
        if i % 1000 == 999:
            kept.append(pair)
            kept.append(box)
        box.item += 1
    print([b.item for b in kept[1::2]], all(p[0] is p[1] is b for p, b in zip(kept[::2], kept[1::2])))


escapes_rarely()


def merges():
    total, shared = 0, Box(0)
    for i in range(N):
        a, b = Box(1), Box(2)
        c = a if i % 3 == 0 else b if i % 3 == 1 else shared
        c.item += 10
        total += a.item * 3 + b.item + (c is a) + 2 * (c is b)
    print(total, shared.item)


merges()


def carried():
    previous = current = Box(0)
    distinct = 0
    for i in range(N):
        previous, current = current, Box(i) if i % 4 else current
        distinct += previous is not current
        previous.item += 1
    print(distinct, previous.item, current.item)


carried()


def ids():
    steady = 0
    for i in range(N):
        box, pair, f = Box(i), (i, i), lambda: i
        steady += id(box) == id(same(box)) and id(pair) == id(pair) and {f: 1, box: 2}[box] == 2 and hash(f) == hash(same(f))
    print(steady)


ids()


def late_binding():
    made = []
    for i in range(N):
        def f():
            return i
        if i % 2000 == 1999:
            made.append(f)
        assert f() == i
    print([f() for f in made], len(set(made)))


late_binding()


def in_a_handler():
    count = 0
    for i in range(N):
        box = Box(i)
        alias = (box,)
        try:
            box.item = 1
            box.other = 10 // (i % 1500)
            box.item = 2
        except ZeroDivisionError:
            count += alias[0] is box and vars(alias[0]) == {"item": 1}
    print(count)


in_a_handler()


def through_parameters(a, b):
    total = 0
    for i in range(N):
        a.item[0] = i
        b.item[0] = -1
        total += a.item[0]
    return total


one = Box([0])
print(through_parameters(one, Box([0])), through_parameters(one, one), through_parameters(one, Box(one.item)))

# A store past the end of a list that is not allocated yet, on a path that merges with those that do not store.
def put(items, v):
    items[3] = v

def short_list(pops, puts):
    items = [1, 2]
    if pops:
        items.pop()
    if puts:
        put(items, 7)
    return items

def short_lists():
    long, kept = [0] * 9, []
    for i in range(20000):
        put(long, 1)
        try:
            kept.append(short_list(i % 2, i % 1500 < 3))
        except IndexError:
            pass
    return len(kept), sorted({repr(items) for items in kept})

print(short_lists())
