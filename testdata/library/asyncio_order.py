import asyncio
import contextvars


async def step(name, turns, fail=False):
    try:
        for turn in range(turns):
            print(name, turn)
            await asyncio.sleep(0)
    except asyncio.CancelledError as cancelled:
        print(name, "cancelled", cancelled.args)
        raise
    if fail:
        raise KeyError(name)
    return name


async def combinators():
    print(await asyncio.gather(step("a", 2), step("b", 1, True), step("c", 0), return_exceptions=True))
    slow, quick = asyncio.create_task(step("slow", 9)), asyncio.create_task(step("quick", 1), name="q")
    done, pending = await asyncio.wait([slow, quick], return_when=asyncio.FIRST_COMPLETED)
    print([t.get_name() for t in done], pending == {slow}, slow.get_name())
    guard = asyncio.shield(slow)
    guard.cancel()
    await asyncio.sleep(0)
    print(slow.cancel("enough"), slow.cancelling())
    try:
        await slow
    except asyncio.CancelledError as cancelled:
        print(repr(cancelled), slow.cancelled())
    late = asyncio.create_task(asyncio.sleep(0.002, "late"))
    for finished in asyncio.as_completed([asyncio.wait_for(late, None), asyncio.sleep(0, "early")]):
        print(await finished)
    async for task in asyncio.as_completed([quick]):
        print(task is quick)
    print(await asyncio.gather(), await asyncio.to_thread(pow, 2, exp=5))


async def groups_and_deadlines():
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(step("member", 9))
            group.create_task(step("failing", 1, True))
            await step("body", 9)
    except* KeyError as failures:
        print(repr(failures), asyncio.current_task().cancelling())
    try:
        async with asyncio.timeout(10) as outer:
            async with asyncio.timeout(0.001) as inner:
                await asyncio.sleep(10)
    except TimeoutError as error:
        print(repr(error.__cause__), outer.expired(), inner)
    for limit in (0, 0.001, None):
        try:
            print(await asyncio.wait_for(asyncio.sleep(0 if limit is None else 10, "in time"), limit))
        except asyncio.TimeoutError:
            print("timed out", limit)


async def futures_and_callbacks():
    loop = asyncio.get_running_loop()
    future = loop.create_future()
    future.add_done_callback(lambda f: print("callback", f))
    loop.call_later(0.002, future.set_result, 7)
    loop.call_at(loop.time() - 1, print, "overdue")
    loop.call_soon(print, "soon")
    loop.call_soon(print, "never").cancel()
    print(future, await future)
    try:
        future.set_result(8)
    except asyncio.InvalidStateError as error:
        print(error)
    loop.set_exception_handler(lambda _, context: print("handler", repr(context["exception"])))
    loop.call_soon(int, "x")
    await asyncio.sleep(0)
    loop.set_task_factory(asyncio.eager_task_factory)
    print(asyncio.create_task(step("eager", 0)).result())


request = contextvars.ContextVar("request", default="none")
kept = []


async def serve(name):
    inherited = request.get()
    request.set(name)
    await asyncio.sleep(0)
    return inherited, request.get()


async def numbers():
    try:
        yield 1
    finally:
        await asyncio.sleep(0)
        print("generator closed")


async def contexts_and_shutdown():
    request.set("main")
    print(await asyncio.gather(serve("x"), serve("y")), request.get())
    kept.extend([numbers(), asyncio.create_task(step("leftover", 99))])
    print(await anext(kept[0]), len(asyncio.all_tasks()))


for main in (combinators, groups_and_deadlines, futures_and_callbacks, contexts_and_shutdown):
    asyncio.run(main())
with asyncio.Runner() as runner:
    print(runner.run(serve("first")), runner.run(serve("second")), request.get())
try:
    asyncio.get_running_loop()
except RuntimeError as error:
    print(error)
