# Lowered generators and coroutines work with library code, which is not lowered.
import asyncio
import contextlib
import functools
import inspect
import sys
import types


def logged(function):
    if inspect.iscoroutinefunction(function):
        @functools.wraps(function)
        async def wrapper(*args, **kwargs):
            return "async", await function(*args, **kwargs)
    else:
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            return "sync", function(*args, **kwargs)
    return wrapper


@logged
def plain(a, b=2):
    "Adds."
    return a + b


@contextlib.contextmanager
def guard(name):
    try:
        yield name
    except KeyError:
        print("swallowed in", name, repr(sys.exception()))
    finally:
        print("left", name)


@contextlib.asynccontextmanager
async def session():
    try:
        yield "session"
    finally:
        await asyncio.sleep(0)
        print("session closed")


@types.coroutine
def bare():
    yield
    return (yield from double(2))


async def double(n):
    await asyncio.sleep(0)
    return n * 2


async def count(n):
    for k in range(n):
        yield await double(k)


async def fail():
    raise ValueError("task")


@logged
async def main():
    async with session() as name:
        with guard(name) as inner, guard("second"):
            print(inner, await bare())
            raise KeyError(1)
    print({k: await double(k) async for k in count(3) if await double(k)}, [f() for f in [lambda: k async for k in count(2)]])
    print([k async for k in (await double(j) for j in range(3))], f"{await double(1):>{await double(2)}}|{await double(3)!r}")
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(fail())
            await asyncio.Event().wait()
    except* ValueError as errors:
        print(errors.exceptions)
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.Event().wait(), 0.001)
    for wrong in (1, count(1)):
        try:
            await wrong
        except TypeError as error:
            print(error)


print(plain(1), plain.__name__, plain.__doc__, inspect.signature(plain), inspect.signature(plain, follow_wrapped=False))
print(asyncio.run(main()))


def noisy(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


def relay():
    for n in noisy("inner"):
        yield n


def first():
    for n in relay():
        return n


print(first(), isinstance(relay(), types.GeneratorType), type(relay()).__name__, inspect.isgeneratorfunction(relay))
for _ in (n for n in noisy("expression")):
    break
held = noisy("held")
for _ in held:
    break
print(next(held), held.close())


def depth(n):
    if n:
        yield from depth(n - 1)
    yield n


print(sum(depth(800)))


def outcomes():
    for n in range(3):
        try:
            try:
                yield n
                return "returned"
            finally:
                yield "cleaning"
                if n < 2:
                    continue
        finally:
            print("outer", n, sys.exception())


def targets(box):
    box[(yield "key")], *box[(yield "other")] = yield "value"
    box[(yield "again")] += yield "more"
    del box[(yield "gone")]
    assert (yield "test"), (yield "message")


print(list(outcomes()))
box, run = {}, None
run = targets(box)
try:
    print([run.send(value) for value in (None, (1, 2), "a", "b", "a", 5, "b", 0)], box)
    run.send("why")
except AssertionError as error:
    print(error)
for error, started in (StopIteration(1), True), (KeyError, False), (KeyError, True):
    run = noisy("thrown")
    started and next(run)
    try:
        run.throw(error)
    except Exception as raised:
        print(repr(raised), repr(raised.__cause__))
