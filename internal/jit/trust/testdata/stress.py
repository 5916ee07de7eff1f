# Each box has just one reference, which moves from place to place while Go's collector marks.
N = 600


class Box:
    def __init__(self, n):
        self.n = n
        self.pair = (n, [n])


class Link:
    def __init__(self, box, rest):
        self.box, self.rest = box, rest


class Carrier(Exception):
    pass


def keeper(kept):
    def exchange(new):
        nonlocal kept
        old, kept = kept, new
        return old
    return exchange


def delay(held):
    while True:
        held = yield (held,)


def number(box):
    n, (again,) = box.pair
    assert n == again == box.n
    return n


def throw(box):
    raise Carrier(box)


boxes = [Box(i) for i in range(N)]
keepers = [keeper(Box(N + i)) for i in range(N)]
table = {i: Box(2 * N + i) for i in range(N)}
chain = None
for i in range(N):
    chain = Link(Box(3 * N + i), chain)
spare = Box(4 * N)
rounds = 0


def links():
    link = chain
    while link is not None:
        yield link
        link = link.rest


def swap(step):
    global spare
    i = 0
    for link in links():
        j = (i * 7 + step) % N
        boxes[i], boxes[j] = boxes[j], boxes[i]
        link.box, boxes[j] = boxes[j], link.box
        link.box = keepers[j](link.box)
        spare, table[j] = table[j], spare
        spare, link.box = link.box, spare
        i += 1


def renew(scale):
    total = 0
    for i in range(N):
        old = boxes[i]
        boxes[i] = None
        fresh = keeper(Box(number(old)))
        total += Link(old, None).box.n * (scale if i % 97 == 0 else 1)  # a new type deoptimises, with fresh unbuilt
        if i % 5 == 0:
            try:
                throw(fresh(None))
            except Carrier as e:
                boxes[i] = e.args[0]
        else:
            boxes[i] = fresh(None)


def relay():
    line = delay(boxes[0])
    next(line)
    for i in range(1, N):
        box, boxes[i] = boxes[i], None
        (boxes[i],) = line.send(box)


def carry(low, high):
    """While a link is suspended, it alone has its box."""
    if low < high:
        middle = (low + high) // 2
        box, boxes[middle] = boxes[middle], None
        yield from carry(low, middle)
        yield [middle]
        boxes[middle] = yield from hand_back(box)
        yield from carry(middle + 1, high)


def hand_back(box):
    yield [0]
    return box


def check():
    total = number(spare)
    for link in links():
        total += number(link.box)
    for i in range(N):
        box = keepers[i](None)
        total += number(boxes[i]) + number(table[i]) + number(box)
        keepers[i](box)
    assert total == 4 * N * (4 * N + 1) // 2, total


def one_round():
    global rounds
    rounds += 1
    for step in range(20):
        swap(rounds + step)
    renew((1, 0.5, 1 << 70)[rounds % 3])
    relay()
    total = 0
    for (n,) in carry(0, N):
        total += n
    assert total == N * (N - 1) // 2
    check()


for _ in range(4):
    one_round()
init = Box.__init__
Box.__init__ = lambda self, n: init(self, n)  # discards the code that inlined the first
one_round()
