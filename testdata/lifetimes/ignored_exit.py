# A delegate that ignores GeneratorExit is closed again when its delegator drops it.
import sys

sys.unraisablehook = lambda report: print("ignored:", report.exc_value)


class Pause:
    def __await__(self):
        yield


async def inner():
    try:
        try:
            await Pause()
        finally:
            print("first close")
            await Pause()
    finally:
        print("second close")


async def outer():
    await inner()


def main():
    task = outer()
    task.send(None)
    try:
        task.close()
    except RuntimeError as error:
        print(error)
    print("closed")
    task = outer()
    task.send(None)
    del task
    print("dropped")


main()

def drive(coroutine):
    coroutine.send(None)


def by_hand():
    drive(outer())
    print("driven")


by_hand()
