"""Prints how much longer each job takes at ten times its size.

Linear work gives about 10, and up to about 25 once it no longer fits the processor's caches; quadratic
work gives 100. Run it as: coil run bench/scaling.py [JOB...]
"""

import asyncio
import sys
import time
from collections import OrderedDict, deque
from collections.abc import Callable

Job = Callable[[int], object]
JOBS: list[tuple[Job, int]] = []


def job(size: int) -> Callable[[Job], Job]:
    def register(function: Job) -> Job:
        JOBS.append((function, size))
        return function

    return register


@job(50_000)
def str_append(n: int) -> None:
    s = ""
    for _ in range(n):
        s += "ab"


@job(50_000)
def str_add_and_assign(n: int) -> None:
    s = ""
    for _ in range(n):
        s = s + "ab" + "é"


@job(50_000)
def str_append_to_attribute_and_item(n: int) -> None:
    class Page:
        text = ""

    page, pages = Page(), {"a": ""}
    for _ in range(n):
        page.text += "ab"
        pages["a"] += "cd"


@job(20_000)
def str_append_by_f_string(n: int) -> None:
    s = ""
    for i in range(n):
        s = f"{s}{i},"


@job(50_000)
def str_append_and_index_wide(n: int) -> None:
    s = ""
    for i in range(n):
        s += "éa"
        s[i]


@job(50_000)
def str_index_wide(n: int) -> None:
    s = "aé東" * n
    for i in range(n):
        s[i * 7919 % len(s)]
        s[i : i + 3]


@job(20_000)
def str_find_wide(n: int) -> None:
    s, at = "aé東," * n, 0
    while (at := s.find(",", at) + 1) > 0:
        s.startswith("a", at)


@job(20_000)
def dict_growth(n: int) -> None:
    for step in 1, 1 << 10, 1 << 20, 1 << 32, (1 << 17) + 1, -(1 << 41):
        dict.fromkeys(range(0, n * step, step))


@job(20_000)
def set_growth(n: int) -> None:
    for step in 1, 1 << 10, 1 << 20, 1 << 32, (1 << 17) + 1, -(1 << 41):
        set(range(0, n * step, step))


@job(20_000)
def other_keys(n: int) -> None:
    {key: None for i in range(n) for key in (str(i), (i >> 8, i & 255), i / 1024, i << 70)}


@job(30_000)
def dict_as_queue(n: int) -> None:
    plain, ordered = dict.fromkeys(range(n)), OrderedDict.fromkeys(range(n))
    for i in range(n):
        del plain[next(iter(plain))]
        plain[n + i] = None
        ordered.move_to_end(i, last=i % 2 == 0)


@job(30_000)
def set_as_worklist(n: int) -> None:
    pending = set(range(n))
    while pending:
        pending.pop()


@job(50_000)
def deque_ends(n: int) -> None:
    queue: deque[int] = deque()
    for i in range(n):
        queue.append(i)
        queue.appendleft(i)
    while queue:
        queue.rotate(1)
        queue.pop()
        queue.popleft()


@job(50_000)
def list_pop_first(n: int) -> None:
    items = list(range(n))
    for i in range(n):
        items.append(items.pop(0) + i)
    while items:
        del items[0]


@job(10_000)
def list_insert_first(n: int) -> None:
    items: list[int] = []
    for i in range(n):
        items.insert(0, i)


@job(20_000)
def bytearray_ends(n: int) -> None:
    data = bytearray()
    for _ in range(n):
        data += b"abcdefgh"
    while data:
        del data[:8]


@job(20_000)
def sort(n: int) -> None:
    scattered = [i * 7919 % n for i in range(n)]
    sorted(scattered)
    sorted(scattered, key=lambda i: (i % 7, str(i)))


@job(20_000)
def int_to_and_from_hex(n: int) -> None:
    for _ in range(20):
        int(hex((1 << 4 * n) - 1), 16)


@job(10_000)
def int_to_and_from_decimal(n: int) -> None:
    """Bound by Karatsuba multiplication, which gives 38."""
    sys.set_int_max_str_digits(0)
    str(int("7" * n))


@job(900)
def asyncio_tasks(n: int) -> None:
    async def wait(event: asyncio.Event, lock: asyncio.Lock) -> None:
        await event.wait()
        async with lock:
            await asyncio.sleep(0)

    async def main() -> None:
        event, lock = asyncio.Event(), asyncio.Lock()
        asyncio.get_running_loop().call_soon(event.set)
        await asyncio.gather(*[wait(event, lock) for _ in range(n)])

    asyncio.run(main())


@job(300)
def compile_many_functions(n: int) -> None:
    compile("".join(f"def f{i}(x):\n    return lambda y: x + y + {i}\n" for i in range(n)), "", "exec")


@job(300)
def compile_long_function(n: int) -> None:
    body = "".join(f"    v{i} = x + {i}\n    if v{i}:\n        x = g(lambda: v{i})\n" for i in range(n))
    exec(f"def f(x):\n{body}", {})


@job(300)
def compile_long_generator(n: int) -> None:
    body = "".join(f"    try:\n        v{i} = yield x\n    finally:\n        x += 1\n" for i in range(n))
    exec(f"def f(x):\n{body}", {})


@job(2000)
def compile_long_display(n: int) -> None:
    compile("{" + "".join(f"'k{i}': [x, {i}], " for i in range(n)) + "}", "", "eval")


@job(9)
def compile_nested_functions(n: int) -> None:
    source = "".join(" " * i + f"def f{i}(v{i}):\n" for i in range(n)) + " " * n + "return v0\n"
    for _ in range(20):
        compile(source, "", "exec")


@job(9)
def compile_nested_expressions(n: int) -> None:
    source = "(lambda: sum(x for x in " * (n // 3) + "y" + "))()" * (n // 3)
    for _ in range(20):
        compile(source, "", "eval")


def seconds(function: Job, size: int) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        function(size)
        times.append(time.perf_counter() - start)
    return max(min(times), 1e-6)


for function, size in JOBS:
    if function.__name__ in sys.argv[1:] or len(sys.argv) == 1:
        small, large = seconds(function, size), seconds(function, 10 * size)
        print(f"{function.__name__:34}{small * 1000:8.1f} ms{large * 1000:9.1f} ms{large / small:7.1f}", flush=True)
