import asyncio
import functools
import re
from closures import by_value

handlers = []
for i in range(3):
    handlers.append(lambda: i)  # want: late-binding
    handlers.append(lambda i=i: i)
    handlers.append(by_value(lambda: i))  # want: late-binding
    def key(row):
        return row[i]
    print(sorted(handlers, key=key), key([1, 2, 3]))
    def kept():
        return i  # want: late-binding
    handlers.append(kept)

in_a_list = [lambda: n for n in range(3)]  # want: late-binding
in_a_dict = {n: lambda x: x + n for n in range(3)}  # want: late-binding
drained = list(lambda: n for n in range(3))  # want: late-binding
called_at_once = [(lambda: n)() for n in range(3)]
factory = [(lambda m: lambda: m)(n) for n in range(3)]
for one_at_a_time in (lambda: n for n in range(3)):
    one_at_a_time()


def stored(names, table, widget, app):
    for name in names:
        upper = name.upper()
        table[name] = lambda: upper  # want: late-binding
        widget.button(command=lambda: print(name))  # want: late-binding
        table[name] = functools.partial(lambda x: x + name, "a")  # want: late-binding
        table[name] = {"run": lambda: name}  # want: late-binding
        yield lambda: name  # want: late-binding
        @app.route(name)
        def page():
            return name  # want: late-binding


def cured(names, out):
    for name in names:
        out.append(lambda name=name: name)
        out.append(by_value(lambda: name))
        @by_value
        def own():
            return name
        out.append(own)


def finished_within_the_turn(rows, out, text, test):
    for k in rows:
        out.append(list(map(lambda x: x * k, rows)))
        out.extend(x * k for x in rows)
        out.append(re.sub("a", lambda m: k, text))
        out.append(functools.reduce(lambda a, b: a + b * k, rows))
        out.append(unknown(x for x in rows if x > k))
        test.assertRaises(ValueError, lambda: int(k))
        evens = filter(lambda x: x % k, rows)
        for x in evens:
            print(x)
        options = {"show": lambda: k}
        options["show"]()
        fresh = []
        fresh.append(lambda: k)
        print(fresh[0]())
        twice(lambda: k)
        copy = lambda: k
        alias = copy
        alias()


def twice(function):
    function()
    function()


def register(function):
    handlers.append(function)


def through_a_callee(rows):
    for row in rows:
        register(lambda: row)  # want: late-binding


def through_another_closure(rows, out):
    for row in rows:
        def helper():
            return row  # want: late-binding
        out.append(lambda: helper())
        def make():
            return lambda: row  # want: late-binding
        out.append(make())
        class Handler:
            def run(self):
                return row  # want: late-binding
        out.append(Handler())


def sieve(numbers, primes, out):
    for p in primes:
        numbers = (n for n in numbers if n % p)  # want: late-binding
        out.append(n * p for n in primes)  # want: late-binding
        out.append(n for n in range(p))
    return numbers


def composed(steps, f):
    for step in steps:
        previous = f
        f = lambda x: step(x) and x  # want: late-binding
    return f, previous


def chosen(rows, wanted):
    for row in rows:
        if row == wanted:
            found = lambda: row  # want: late-binding
    return found()


def leaves_the_loop(rows, out):
    for row in rows:
        if row > 2:
            return lambda: row
        if row > 1:
            out.append(lambda: row)
            break


def left_by_the_last_turn(rows):
    for row in rows:
        last = lambda: row
    return last


def left_by_the_turn_before(rows):
    for row in rows:
        if row is None:
            break
        last = lambda: row  # want: late-binding
    return last


def outer_loop(rows, out):
    for row in rows:
        for cell in row:
            out.append(lambda: row)  # want: late-binding
            break


def counted(out):
    n = 0
    while n < 3:
        out.append(lambda: n)  # want: late-binding
        n += 1


def shares_on_purpose(rows, out, scale):
    for row in rows:
        total = 0
        def add(x):
            nonlocal total
            total += x * scale
        out.append(add)


async def tasks(rows, out):
    for row in rows:
        async def work():
            return row
        await work()
        await asyncio.gather(work(), work())
        async def later():
            return row  # want: late-binding
        out.append(asyncio.create_task(later()))
        async def dropped():
            return row  # want: late-binding
        asyncio.create_task(dropped())
        async def joined():
            return row
        task = asyncio.create_task(joined())
        await task
