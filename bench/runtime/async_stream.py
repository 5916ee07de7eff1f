# A pipeline of async generators that seldom waits.
import asyncio


async def readings(count):
    for n in range(count):
        if n % 500 == 0:
            await asyncio.sleep(0)
        yield n * 37 % 101


async def above(source, floor):
    async for value in source:
        if value > floor:
            yield value


async def smoothed(source):
    last = 0
    async for value in source:
        last = (last + value) // 2
        yield last


async def main():
    total = 0
    async for value in smoothed(above(readings(900_000), 20)):
        total += value
    print(total)


asyncio.run(main())
