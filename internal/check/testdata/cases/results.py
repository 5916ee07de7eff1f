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
    decorated()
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
