import asyncio
import traceback


async def source(name):
    try:
        for n in range(3):
            yield n
    finally:
        await asyncio.sleep(0)
        print(name, "closed")


async def relay():
    async for n in source("relayed"):
        yield n


async def first():
    async for n in source("returned"):
        return n


async def settle():
    for turn in range(6):
        print("turn", turn)
        await asyncio.sleep(0)


async def fail():
    raise KeyError


async def main():
    async for _ in source("broken"):
        break
    await first()
    async for _ in relay():
        break
    await settle()
    try:
        async for _ in source("raised"):
            raise KeyError
    except KeyError:
        pass
    held = source("held")
    async for _ in held:
        break
    await settle()
    print([n async for n in held], [n async for n in source("drained")])
    try:
        await asyncio.create_task(fail())
    except KeyError as error:
        print([frame.name for frame in traceback.extract_tb(error.__traceback__)])


asyncio.run(main())
