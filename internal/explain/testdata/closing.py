from itertools import chain, islice
import elsewhere


def rows():
    try:
        yield 1
    finally:
        print("closed")


def first(items):
    return next(items)


def keep(items):
    elsewhere.kept = items


def doubled(items):
    for item in items:
        yield 2 * item


def reopened():
    return rows()


def uses(box):
    for n, row in enumerate(islice(rows(), 3)):
        break
    found = any(row > 0 for row in rows()), 1 in rows(), first(rows()), next(doubled(rows()))
    text = ",".join(map(str, chain.from_iterable(rows())))
    head, *rest = rows()
    local = reopened()
    local.send(None)
    captured = rows()
    box.rows, box.next = [rows()], lambda: next(captured)
    keep(rows())
    elsewhere.use(rows())


shared = rows()


class Table:
    def __iter__(self):
        with self.lock:
            yield 1

    async def pages(self):
        async with self.lock:
            yield 1

    async def page(self):
        return await anext(self.pages())
