"""The Python half of a host function that runs on a goroutine of its own."""

from ._running import get_running_loop, now
from .futures import Future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


async def call_host(call: Any) -> Any:
    future = get_running_loop().create_future()
    call.start(future)
    try:
        return await future
    finally:
        call.cancel()


async def next_of(iterator: Any) -> Any:
    while iterator._fetch(future := get_running_loop().create_future()):
        await future
    for item in iterator:
        return item
    raise StopAsyncIteration


async def close(iterator: Any) -> None:
    iterator.close()


def settle(future: Future, value: Any, error: BaseException | None) -> None:
    loop = future._loop
    if loop is not now.loop:  # whichever loop is waiting takes the completions of them all
        if not loop.is_closed():
            loop.call_soon_threadsafe(settle, future, value, error)
    elif error is None:
        future._release(value)
    elif not future.done():
        future.set_exception(error)
