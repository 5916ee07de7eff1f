import asyncio


async def ticks():
    yield await asyncio.sleep(0, "tick")
    await asyncio.Event().wait()


async def listen():
    async for tick in ticks():
        asyncio.current_task().cancel()


asyncio.run(asyncio.wait_for(listen(), 5))
