from closures import by_value, no_escape


def counter(début):
    def bump():  # want: placement=heap début=reference
        nonlocal début
        début += 1
    return "é", bump, lambda x=bump, *, y=1: x  # want: placement=heap


def logged(f):
    def wrapper(*args, **kwargs):
        return f(*args, **kwargs)
    return wrapper


def sums(rows, n):
    total = sum(row * n for row in rows)  # want: placement=fused n=value
    return total, (row for row in rows), [by_value(lambda: i) for i in rows]


def calls(n):
    def down(i, step=1):  # want: placement=frame
        return down(i - step, step) if i else n
    return down(n)


def broken(out):
    @no_escape
    def hook():  # want: placement=heap
        pass
    out.append(lambda: hook())


class Stream(list):
    async def items(self, lock, source):  # want: __class__=reference
        async with lock:
            for item in super().copy():
                yield await source(item)


def generic():
    def first[T](items: list[T]) -> T:
        return items[0]
    return first
