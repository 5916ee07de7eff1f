import asyncio
from contextlib import contextmanager


def numbers():
    yield 1


async def stream():
    yield 1


async def fetch():
    return [1]


@contextmanager
def decorated():
    yield


def rebound():
    yield


rebound = print
fetch()  # want: missing-await
asyncio.run(fetch())


class Store:
    def walk(self, node):
        self.walk(node.left)  # want: discarded-generator
        yield from self.walk(node.right)

    async def save(self):
        self.save()  # want: missing-await
        await self.save()


async def main(numbers_too):
    def local():
        yield
    local()  # want: discarded-generator
    stream()  # want: discarded-generator
    (print(n) for n in numbers())  # want: discarded-generator
    asyncio.sleep(1)  # want: missing-await
    if fetch():  # want: missing-await
        print(fetch()[0])  # want: missing-await
    store = Store()
    store.save()  # want: missing-await
    decorated()  # want: discarded-generator
    [fetch() for _ in range(2)]  # want: missing-await
    store and store.save()  # want: missing-await
    fetch() if store else None  # want: missing-await
    print([fetch() for _ in range(2)].pop().close())
    rebound()
    list(numbers())
    pending = fetch()
    await asyncio.gather(pending, *[fetch() for _ in numbers_too])
    return fetch()


def shadowed(numbers, fetch):
    numbers()
    fetch()


def test_refuses_arguments(test):
    with test.assertRaises(TypeError):
        numbers(1)


def logged(function):
    def wrapper(*args):
        return function(*args)
    return wrapper


def primed(function):
    def wrapper(*args):
        made = function(*args)
        next(made)
        return made
    return wrapper


def in_background(function):
    def wrapper():
        return asyncio.create_task(function())
    return wrapper


@logged
async def logged_job():
    pass


@primed
def primed_job():
    yield


@in_background
async def background_job():
    pass


def starts_fetch():
    print("starting")
    return fetch()


def checks_and_iterates(size):
    assert size > 0
    return numbers()


class Cache(Store):
    def __init__(self):
        self.store, self.queue = Store(), asyncio.Queue()

    @staticmethod
    async def ping():
        pass

    async def save(self):
        super().save()  # want: missing-await
        self.walk(None)  # want: discarded-generator
        self.store.save()  # want: missing-await
        self.queue.put(1)  # want: missing-await
        self.queue.put_nowait(1)
        Cache.ping()  # want: missing-await


async def more(store: "Store", rows):
    store.save()  # want: missing-await
    logged_job()  # want: missing-await
    starts_fetch()  # want: missing-await
    map(print, rows)  # want: discarded-generator
    print(fetch().count(1))  # want: missing-await
    first, second = fetch()  # want: missing-await
    forgotten = fetch()  # want: missing-await
    items = fetch()  # want: missing-await
    print(items[0], len(items))
    primed_job()
    background_job()
    checks_and_iterates(1)
    fetch().close()
    maybe = fetch() if rows else None
    later = fetch()
    if maybe is not None and later:
        await later
