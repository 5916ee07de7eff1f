# Each closure outlives its turn, by one way or another.
import asyncio
import atexit
import collections
import concurrent.futures
import contextlib
import dataclasses
import functools
import heapq
import itertools as it
import operator
import threading
import tkinter as tk  # coil: ignore
import types
import typing

registry = {}
Pair = collections.namedtuple("Pair", "name get")


@dataclasses.dataclass
class Rule:
    name: str
    test: typing.Callable


class Bus:
    def __init__(self):
        self.handlers = collections.defaultdict(list)

    def watch(self, topic, handler):
        self.handlers[topic].append(handler)

    def topic(self, name):
        def decorate(function):
            self.watch(name, function)
            return function
        return decorate


class Base:
    def __init__(self, function):
        self.function = function


class Derived(Base):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)


def remember(name, function):
    registry[name] = function


def forward(*args, **kwargs):
    remember(*args, **kwargs)


def logged(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)
    return wrapper


def enrolled(function):
    registry[function.__name__ + str(len(registry))] = function
    return function


def identity(x):
    return x


def put(box, item):
    box.append(item)


def lazily(function, items):
    for item in items:
        yield function(item)


def through_callees(names, out, bus: Bus, stranger):
    for name in names:
        remember(name, lambda: name)  # want: late-binding
        remember(name, function=lambda: name)  # want: late-binding
        forward(name, lambda: name)  # want: late-binding
        forward(name, function=lambda: name)  # want: late-binding
        put(out, lambda: name)  # want: late-binding
        bus.watch(name, lambda: name)  # want: late-binding
        stranger.watch(name, lambda: name)  # want: late-binding
        out.append(identity(lambda: name))  # want: late-binding
        out.append(logged(lambda: name))  # want: late-binding
        out.append(lazily(lambda x: x + name, names))  # want: late-binding
        @enrolled
        def first():
            return name  # want: late-binding
        @bus.topic(name)
        def second():
            return name  # want: late-binding
        @logged
        def third():
            return name  # want: late-binding
        out.append(third)


def in_objects(names, out, cls):
    for name in names:
        out.append(Rule(name, lambda: name))  # want: late-binding
        out.append(Rule(name, test=lambda: name).test)  # want: late-binding
        out.append(Pair(name, lambda: name))  # want: late-binding
        out.append(Derived(lambda: name))  # want: late-binding
        out.append(types.SimpleNamespace(get=lambda: name))  # want: late-binding
        out.append(collections.defaultdict(lambda: name))  # want: late-binding
        out.append(dict(get=lambda: name))  # want: late-binding
        out.append(functools.partial(print, lambda: name))  # want: late-binding
        out.append(functools.lru_cache(maxsize=2)(lambda: name))  # want: late-binding
        out.append(types.MethodType(lambda self: name, out))  # want: late-binding
        setattr(cls, name, property(lambda self: name))  # want: late-binding
        heapq.heappush(out, (1, lambda: name))  # want: late-binding
        registry.setdefault(name, []).append(lambda: name)  # want: late-binding
        registry.update({name: lambda: name})  # want: late-binding
        registry.update(**{name: lambda: name})  # want: late-binding
        operator.setitem(registry, name, lambda: name)  # want: late-binding
        out.append(registry.get(name, lambda: name))  # want: late-binding
        out.append(getattr(cls, name, lambda: name))  # want: late-binding
        out.append(dict.fromkeys(names, lambda: name))  # want: late-binding
        out.append(it.repeat(lambda: name))  # want: late-binding
        out.append(it.tee(x + name for x in names))  # want: late-binding
        out[len(out):] = [lambda: name]  # want: late-binding
        globals()[name] = lambda: name  # want: late-binding
        out += [lambda: name]  # want: late-binding


def by_a_second_name(names, out, table, widgets):
    for name in names:
        add = out.append
        add(lambda: name)  # want: late-binding
        row = []
        out.append(row)
        row.append(lambda: name)  # want: late-binding
        old = table[name]
        old.append(lambda: name)  # want: late-binding
        both = table[name] = {}
        both["get"] = lambda: name  # want: late-binding
        made = Base(None)
        made.function = lambda: name  # want: late-binding
        out.append(made)
        get = lambda: name  # want: late-binding
        out.append(lambda get=get: get())
        for each in [lambda: name]:  # want: late-binding
            out.append(each)
        if (chosen := lambda: name):  # want: late-binding
            out.append(chosen)
    for widget in widgets:
        widget.callback = lambda: widget  # want: late-binding


def rebuilt(names):
    out = ()
    for name in names:
        out = out + (lambda: name,)  # want: late-binding
    return out


def starred(names):
    out = []
    for name in names:
        out = [*out, lambda: name]  # want: late-binding
    return [f() for f in out]


def pipeline(items, limits):
    for limit in limits:
        items = filter(lambda x: x < limit, items)  # want: late-binding
    return list(items)


def sieve(numbers):
    while True:
        prime = next(numbers)
        yield prime
        numbers = it.filterfalse(lambda n: n % prime == 0, numbers)  # want: late-binding


def nested(layers, handler):
    for layer in layers:
        handler = (lambda inner: lambda: layer(inner))(handler)  # want: late-binding
    return handler


def best_so_far(names):
    best = None
    for name in names:
        candidate = (name, lambda: name)  # want: late-binding
        if best is None or name > best[0]:
            best = candidate
    return best[1]()


def previous_turn(names):
    previous = None
    for name in names:
        if previous:
            previous()
        previous = lambda: name  # want: late-binding


def only_sometimes(names, wanted, view):
    for name in names:
        if name == wanted:
            view.getter = lambda: name  # want: late-binding


def batched(names):
    batch = []
    for name in names:
        batch.append(lambda: name)  # want: late-binding
        if len(batch) == 10:
            print([f() for f in batch])
            batch.clear()


def helper_registers(names, out):
    for name in names:
        def enrol():
            out.append(lambda: name)  # want: late-binding
        enrol()


def gathered_at_once(rows):
    a = it.chain(*((x + row for x in rows) for row in rows))  # want: late-binding
    b = it.chain.from_iterable([(x + row for x in rows) for row in rows])  # want: late-binding
    c = dict((row, lambda: row) for row in rows)  # want: late-binding
    d = [f for f in (lambda: row for row in rows)]  # want: late-binding
    e = (lambda: row for row in rows)  # want: late-binding
    g = [lambda: size for row in rows if (size := len(row))]  # want: late-binding
    h = [[lambda: row for _ in rows] for row in rows]  # want: late-binding
    return a, b, c, d, tuple(e), g, h


def makers(rows):
    return (lambda: row for row in rows)  # want: late-binding


def windows(names, root, menu):
    for name in names:
        tk.Button(root, command=lambda: print(name)).pack()  # want: late-binding
        label = tk.Label(root)
        label.bind("<1>", lambda event: name)  # want: late-binding
        root.after(10, lambda: name)  # want: late-binding
        action = menu.addAction(name)
        action.triggered.connect(lambda: name)  # want: late-binding
        atexit.register(lambda: name)  # want: late-binding


def threads(names, out):
    with concurrent.futures.ThreadPoolExecutor() as pool, contextlib.ExitStack() as stack:
        for name in names:
            threading.Thread(target=lambda: name).start()  # want: late-binding
            class Worker(threading.Thread):
                def run(self):
                    print(name)  # want: late-binding
            Worker().start()
            timer = threading.Timer(1, lambda: name)  # want: late-binding
            timer.start()
            out.append(timer)
            pool.submit(lambda: name)  # want: late-binding
            stack.callback(lambda: name)  # want: late-binding
        return [pool.submit(lambda: each) for each in names]  # want: late-binding


async def tasks(names, loop):
    async with asyncio.TaskGroup() as group:
        for name in names:
            async def job():
                return name  # want: late-binding
            group.create_task(job())
            loop.call_soon(lambda: name)  # want: late-binding
            loop.run_in_executor(None, lambda: name)  # want: late-binding
    await asyncio.gather(*(asyncio.to_thread(lambda: each) for each in names))  # want: late-binding


def other_bindings(paths, out):
    for path in paths:
        with open(path) as file:
            text = file.read()
        out.append(lambda: text)  # want: late-binding
        match path:
            case [head]:
                out.append(lambda: head)  # want: late-binding
        def generic[T](x: T):
            return path  # want: late-binding
        out.append(generic)
        class Kind:
            get = lambda self: path  # want: late-binding
        out.append(Kind)
    while line := input():
        out.append(lambda: line)  # want: late-binding
