"""Each part has two threads meet in the middle of something, and shows that neither sees the other's state."""

import dataclasses
import json
import reprlib
import sys
import threading
from contextvars import ContextVar, copy_context
from decimal import Decimal, getcontext

meet = threading.Barrier(2).wait


def both(work):
    results = {}
    other = threading.Thread(target=lambda: results.update(b=work("b")))
    other.start()
    results["a"] = work("a")
    other.join()
    print(results["a"], results["b"])


class Local(threading.local):
    shared = "class"

    def __init__(self, start):
        self.items = [start]


local, variable = Local(0), ContextVar("variable", default="unset")
variable.set("main")


def state(name):
    inherited = variable.get()
    local.items.append(name)
    variable.set(name)
    getcontext().prec = 3 if name == "a" else 6
    try:
        raise KeyError(name)
    except KeyError:
        meet()
        return vars(local), local.shared, inherited, variable.get(), Decimal(1) / 3, sys.exception()


both(state)
thread = threading.Thread(target=lambda: print(variable.get()), context=copy_context())
thread.start()
thread.join()


class Slow:
    def __repr__(self):
        meet()
        return "slow"


@dataclasses.dataclass
class Box:
    item: object


class Guarded:
    @reprlib.recursive_repr()
    def __repr__(self):
        return repr(nested)


nested, guarded = [Box(Slow())], Guarded()
both(lambda _: repr(guarded))


def hook(value):
    meet()
    return value


both(lambda name: json.loads(f'["{name}", {{"k": ["{name}"]}}, 1]', object_hook=hook))
data = [1, [Slow(), 2]]
both(lambda _: json.dumps(data, default=repr))
both(lambda name: sorted([name * 2, name], key=hook))

sys.set_asyncgen_hooks(firstiter=print)
both(lambda _: sys.get_asyncgen_hooks().firstiter)


def numbers():
    meet()
    meet()
    yield 1


generator = numbers()


def advance(name):
    if name == "a":
        return next(generator)
    meet()
    try:
        next(generator)
    except ValueError as error:
        return error
    finally:
        meet()


both(advance)
