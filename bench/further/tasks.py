# asyncio: a tree of gathered tasks, then producers and consumers around a queue and a lock.
import asyncio


async def tree(depth):
    if depth == 0:
        await asyncio.sleep(0)
        return 1
    return sum(await asyncio.gather(*[tree(depth - 1) for _ in range(5)]))


async def produce(queue, count):
    for i in range(count):
        await queue.put(i)


async def consume(queue, lock, totals):
    while (item := await queue.get()) is not None:
        async with lock:
            totals[item % 4] += item


async def main():
    leaves = 0
    for _ in range(6):
        leaves += await tree(5)
    queue, lock, totals = asyncio.Queue(8), asyncio.Lock(), [0] * 4
    consumers = [asyncio.create_task(consume(queue, lock, totals)) for _ in range(3)]
    async with asyncio.TaskGroup() as group:
        for _ in range(4):
            group.create_task(produce(queue, 15000))
    for _ in consumers:
        await queue.put(None)
    await asyncio.wait(consumers)
    print(leaves, totals)


asyncio.run(main())
