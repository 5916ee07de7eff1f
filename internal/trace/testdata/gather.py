import asyncio


async def worker(name, delay):
    print(name, "starts")
    await asyncio.sleep(delay)
    print(name, "is done")
    return len(name)


async def main():
    results = await asyncio.gather(worker("slow", 2), worker("quick", 1))
    print(results)


asyncio.run(main())
