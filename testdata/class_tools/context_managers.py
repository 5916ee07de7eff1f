# Generator-made managers, stacks and their asynchronous forms.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import io
from contextlib import *


@contextmanager
def tag(name, swallow=()):
    print("enter", name)
    try:
        yield name
    except swallow:
        print("swallowed by", name)
    finally:
        print("leave", name)


@tag("decorator")
def work():
    with tag("a", KeyError), tag("b") as b:
        raise KeyError(b)


work()
work()


def enter(generator_function):
    with contextmanager(generator_function)():
        pass


fails(lambda: enter(lambda: (x for x in ())))
fails(lambda: enter(lambda: (x for x in (1, 2))))
try:
    with tag("stop"):
        raise StopIteration("mine")
except StopIteration as error:
    print(repr(error))


def throw(error):
    raise error


try:
    with ExitStack() as stack:
        stack.callback(throw, KeyError(1))
        stack.enter_context(tag("stacked"))
        stack.callback(throw, ValueError(2))
        raise OSError(3)
except KeyError as error:
    print(repr(error), repr(error.__context__), repr(error.__context__.__context__))
fails(lambda: ExitStack().enter_context(1))

try:
    with suppress(KeyError):
        raise ExceptionGroup("g", [KeyError(), ValueError()])
except ExceptionGroup as group:
    print(group.exceptions)
with redirect_stdout(io.StringIO()) as out, nullcontext(5) as five, closing(io.StringIO()) as closed:
    print(five)
print(repr(out.getvalue()), closed.closed, isinstance(out, AbstractContextManager))


@asynccontextmanager
async def session(name):
    try:
        yield name
    except KeyError:
        print("rolled back", name)


async def main():
    async with AsyncExitStack() as stack:
        stack.enter_context(tag("sync"))
        print(await stack.enter_async_context(session("s")))
        raise KeyError
    async with session("quiet"):
        pass
    return "done"


fails(lambda: main().send(None))
