import asyncio


async def hold(primitive, name):
    async with primitive as entered:
        print(name, "in", entered)
        await asyncio.sleep(0)
    print(name, "out")


async def locks():
    for primitive in (asyncio.Lock(), asyncio.BoundedSemaphore(2)):
        tasks = [asyncio.create_task(hold(primitive, name)) for name in "abcde"]
        await asyncio.sleep(0)
        tasks[2].cancel()
        print(await asyncio.gather(*tasks, return_exceptions=True), primitive.locked())
        try:
            primitive.release()
        except (RuntimeError, ValueError) as error:
            print(error)
    barrier = asyncio.Barrier(2)
    await asyncio.gather(*[hold(barrier, name) for name in "wxyz"])
    stuck = asyncio.create_task(barrier.wait())
    await asyncio.sleep(0)
    await barrier.abort()
    print(await asyncio.gather(stuck, return_exceptions=True), barrier.broken)


async def conditions():
    change, ready, stock = asyncio.Condition(), asyncio.Event(), []

    async def take(name):
        await ready.wait()
        async with change:
            await change.wait_for(lambda: stock)
            print(name, stock.pop())

    takers = asyncio.gather(take("p"), take("q"))
    ready.set()
    for item in (1, 2):
        await asyncio.sleep(0)
        async with change:
            stock.append(item)
            change.notify_all()
    await takers


async def queues():
    async def drain(queue):
        try:
            while True:
                print("got", await queue.get())
                queue.task_done()
        except asyncio.QueueShutDown:
            print("shut down")

    for kind in (asyncio.Queue[int], asyncio.LifoQueue, asyncio.PriorityQueue):
        queue = kind(3)
        consumer = asyncio.create_task(drain(queue))
        for item in (2, 3, 1, 5, 4):
            await queue.put(item)
        print(queue)
        await queue.join()
        queue.shutdown()
        await consumer
    try:
        asyncio.Queue().get_nowait()
    except asyncio.QueueEmpty as error:
        print(repr(error))


for main in (locks, conditions, queues):
    asyncio.run(main())
