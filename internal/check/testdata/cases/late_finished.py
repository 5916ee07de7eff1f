# Each closure is finished with in its turn, or there is no evidence that it is not.
import asyncio
import collections
import concurrent.futures
import contextlib
import dataclasses
import functools
import itertools
import sched
import threading
from itertools import chain
from unittest import mock

flatten = chain.from_iterable


@dataclasses.dataclass
class Rule:
    name: str
    test: object

    def holds(self):
        return self.test()


class Grid:
    def __init__(self, size, cell):
        self.cells = [cell(i) for i in range(size)]

    def add_row(self, cell):
        self.cells.append(cell(0))


class Jobs:
    def __init__(self):
        self.pending = []
        self.hook = None

    def push(self, job):
        self.pending.append(job)

    def work(self):
        while self.pending:
            self.pending.pop()()

    def with_hook(self, hook):
        old, self.hook = self.hook, hook
        try:
            self.work()
        finally:
            self.hook = old

    def briefly(self, job):
        self.pending.append(job)
        self.pending[-1]()
        self.pending.pop()


def register(function):
    return function()


def now(function):
    function()


def retry(function, times):
    return function() if times == 0 else retry(function, times - 1)


def concat(iterables):
    for iterable in iterables:
        yield from iterable


def in_a_thread(function):
    thread = threading.Thread(target=function)
    thread.start()
    thread.join()


@contextlib.contextmanager
def swapped(owner, name, value):
    old = getattr(owner, name)
    setattr(owner, name, value)
    yield
    setattr(owner, name, old)


def callees(names, out, frame, unknown, grid: Grid):
    for name in names:
        out.append(register(lambda: name))
        out.append(retry(lambda: name, 3))
        out.append(Grid(2, lambda i: name))
        grid.add_row(lambda i: name)
        out.append(unknown(lambda: name))
        out.append(frame.map(lambda x: x + name))
        out.append(frame.filter(lambda x: x + name))
        out.append(unknown(names, callback=lambda: name))
        out.append(max(names, key=lambda x: x + name))
        out.append(sorted(names, key=functools.cmp_to_key(lambda a, b: name)))
        out.append([list(g) for _, g in itertools.groupby(names, lambda x: name)])
        out.append(next(filter(lambda x: x == name, names), None))
        out.append(functools.partial(lambda x: name, 1)())
        out.append(dict(zip(names, map(lambda x: name, names))))
        out.append(", ".join(x + name for x in names))
        in_a_thread(lambda: name)
        @now
        def at_once():
            print(name)
        with swapped(out, name, lambda: name), mock.patch("os.getcwd", lambda: name):
            unknown()


def one_at_a_time(rows, out):
    out.extend(flatten((x + row for x in rows) for row in rows))
    out.extend(concat((x + row for x in rows) for row in rows))
    out.append([f() for f in (lambda: row for row in rows)])
    out.append([sum(g) for g in ((x + row for x in rows) for row in rows)])
    out.append(list(map(list, ((x + row for x in rows) for row in rows))))
    for i, f in enumerate(lambda: row for row in rows):
        out.append(f())
    for f in getters(rows):
        out.append(f())
    return chain.from_iterable(map(lambda x: x + row, rows) for row in rows)


def getters(rows):
    for row in rows:
        yield lambda: row


def groups(rows):
    for row in rows:
        yield (x + row for x in rows)


def only_other_parts(names, out):
    for name in names:
        label, get = name, lambda: name
        out.append((label, get()))
        table = {"name": name, "get": lambda: name}
        out.append(table["name"])
        out.extend(key for key in table)
        rule = Rule(name, lambda: name)
        out.append((rule.name, rule.holds()))
        counts = collections.defaultdict(lambda: name)
        out.append(counts[0])
        class Kind:
            @property
            def value(self):
                return name
        out.append(Kind().value)
        def named():
            return name
        out.append(named.__name__)


def taken_out_again(names, bus, jobs: Jobs, table):
    pending, clock = [], sched.scheduler()
    for name in names:
        pending.append(lambda: name)
        while pending:
            pending.pop()()
        jobs.push(lambda: name)
        jobs.work()
        clock.enter(0, 0, lambda: name)
        clock.run()
        handler = lambda: name
        bus.subscribe(handler)
        try:
            bus.emit()
        finally:
            bus.unsubscribe(handler)
        table[name] = lambda: name
        table[name]()
        del table[name]


def emptied(names, jobs: Jobs):
    pending = []
    for name in names:
        pending.append(lambda: name)
        print([f() for f in pending])
        pending = []
        jobs.briefly(lambda: name)
        jobs.with_hook(lambda: name)


def replaced_each_turn(names, view, table, patcher):
    for name in names:
        view.getter = lambda: name
        table["get"] = lambda: name
        view.set_getter(lambda: name)
        patcher.setattr(view, "getter", lambda: name)
        if name:
            view.other = lambda: name
            view.draw()


def new_each_turn(names, make_app, prepare):
    for name in names:
        app = make_app()
        app.add_handler(lambda: name)
        @app.route("/")
        def page():
            return name
        request, _ = prepare()
        request.host = lambda: name
        jobs = Jobs()
        jobs.push(lambda: name)
        app.serve(request, jobs)


def waited_for(names, out):
    pool = concurrent.futures.ThreadPoolExecutor()
    for name in names:
        thread = threading.Thread(target=lambda: name)
        thread.start()
        thread.join()
        out.append(thread)
        threads = [threading.Thread(target=lambda: name) for _ in range(2)]
        for each in threads:
            each.start()
        for each in threads:
            each.join()
        out.append(pool.submit(lambda: name).result())
        futures = [pool.submit(lambda: name) for _ in range(2)]
        concurrent.futures.wait(futures)
        out.extend(pool.map(lambda x: name, names))
        with concurrent.futures.ThreadPoolExecutor() as own:
            out.append(own.submit(lambda: name))


async def awaited(names, out, loop):
    for name in names:
        async def job():
            return name
        out.append(await asyncio.to_thread(lambda: name))
        out.append(await asyncio.wait_for(job(), 1))
        out.append(await loop.run_in_executor(None, lambda: name))
        tasks = []
        tasks.append(asyncio.create_task(job()))
        out.append(await asyncio.gather(*tasks))
        await asyncio.wait([asyncio.ensure_future(job())])


def same_condition(names, verbose):
    for name in names:
        if verbose:
            show = lambda: name
        if verbose:
            show()


def reset(names):
    step = None
    for name in names:
        if not step:
            step = lambda: name
        step()
        step = None


def recursive(names):
    for name in names:
        def even(n):
            return n == 0 or odd(n - 1)
        def odd(n):
            return name and odd(n) and even(n - 1)
        even(2)


def same_every_turn(names, out):
    for _ in names:
        scale = 2
        def double(x):
            return x * scale
        out.append(lambda: double(scale))


def bound_after_it_is_made(names):
    for name in names:
        show = lambda: upper
        upper = name.upper()
        show()


def newest(names):
    getters = []
    for name in names:
        getters.append(lambda: name)
        print(getters[-1]())


def one_turn(out):
    for name in ["only"]:
        out.append(lambda: name)


def leaves(names, out):
    for name in names:
        try:
            out.append(lambda: name)
            return
        finally:
            print()
