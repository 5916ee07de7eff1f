def cleanup(source, lock):
    for item in source():
        try:
            if item:
                return item
        finally:
            item = None
    with lock as held:
        raise held from None


def groups(run):
    try:
        run()
    except* OSError:
        raise


async def asynchronous(source):
    async with source:
        async for item in source:
            yield item
