# Each coroutine refuses to close by awaiting another. One collection closes them all, whether or not they began as links of a
# chain. CPython takes a collection for each.
import gc
import sys

sys.unraisablehook = lambda report: None
closed = set()


class Pause:
    def __await__(self):
        yield


async def stubborn(n):
    try:
        await Pause()
    finally:
        closed.add(n)
        if n < 3:
            await stubborn(n + 1)


def drive(coroutine):
    coroutine.send(None)


def main():
    drive(stubborn(0))
    gc.collect()
    print(sorted(closed))


main()
