import asyncio
import gc


async def numbers(name):
    try:
        yield 1
        yield 2
    finally:
        await asyncio.sleep(0)
        print("closed", name)


async def plain():
    yield 1
    yield 2


async def fail(why):
    raise ValueError(why)


kept = []


async def main():
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: print(context["message"], context["exception"]))
    holder = [numbers("dropped")]
    await anext(holder[0])
    holder.clear()
    gc.collect()
    await asyncio.sleep(0.001)
    kept.extend([numbers("at shutdown"), plain()])
    for each in kept:
        await anext(each)
    asyncio.create_task(fail("dropped"))
    kept.append(asyncio.create_task(fail("heard later")))
    await asyncio.sleep(0.001)
    gc.collect()
    print("main ends")


async def again():
    print(await anext(kept[1], "closed with its loop"))


asyncio.run(main())
print(kept[2].exception())
asyncio.run(again())
