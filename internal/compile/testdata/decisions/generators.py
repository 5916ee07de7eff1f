def phases(load):
    first = load(1)
    yield
    print(first)
    second = load(2)
    yield
    print(second)


def handlers(lock, items):
    backup = 1
    try:
        with lock:
            for item in items:
                yield item
    except ValueError:
        yield
        return backup


async def awaits(fetch):
    return await fetch(1) + await fetch(2)


def fused(rows, test):
    total = sum(row for row in rows if test(row))
    return "".join(str(total) for _ in rows), max((row for row in rows), key=abs), dict((row for row in rows), a=1), next(row for row in rows)
