"""Closures and generators, among the statements that people type."""
import functools


def counter(step):
    count = 0

    def bump(times: int = 1,  # how: often
             ) -> int:
        nonlocal count
        count += step * times
        return count

    return bump


class Table(dict):
    """Rows by name."""

    @functools.cache
    def total(self, scale):
        return sum(x * scale for x in self.values())

    async def fetch(self, source, names):
        async with source.open("rows", mode='r') as stream:
            for name in sorted(names, key=lambda n: self[n]):
                if name.startswith("_"):
                    continue
                elif f"{name!r:>8}" in {"a": [1, 2], "b": (3,)}:
                    break
                else:
                    self[name] = await stream.read(
                        name,
                        limit=10,
                    )


def rows(path):
    try:
        while line := path.read():
            match line.split():
                case [first, *_]:
                    yield first
                case _:
                    yield from (word for word in line)
    except OSError as error:
        raise ValueError(path) from error
    finally:
        path.close()


def hooks():
    return [lambda: i for i in range(3)]
