# Signatures, predicates, closures and generator states.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import functools
import inspect
from inspect import Parameter, signature


def f(a, /, b: int, c="x", *rest, d: list[int] | None = None, e, **more) -> "T":
    """Summary.

        Indented.
    """


class Thing:
    def __init__(self, size, *, name=""): ...

    def __call__(self, x):
        "Calls."

    @classmethod
    def make(cls, n=1): ...

    part = functools.partialmethod(__call__, 1)


class Sub(Thing):
    def __call__(self, x): ...


for target in (f, Thing, Thing(1), Thing.make, Thing.part, functools.partial(f, 1, c=2), functools.wraps(f)(lambda: 0),
               functools.partial(f, functools.Placeholder, 2), type("Bare", (), {}), len, "".zfill, str.zfill):
    print(signature(target))
sig = signature(f)
bound = sig.bind(1, 2, e=3, z=4)
print(bound, bound.args, bound.kwargs)
bound.apply_defaults()
print(bound.arguments, sig.parameters["d"].kind, repr(sig.parameters["c"]), sig == signature(f), sig.format(max_width=20))
for bad in (sig.bind, lambda: sig.bind(1, 2), lambda: sig.bind(1, 2, b=1), lambda: signature(Thing).bind(1, 2),
            lambda: signature(Thing).bind(1, q=2), lambda: signature(1), lambda: Parameter("a b", 1),
            lambda: inspect.Signature([Parameter("a", 3), Parameter("b", 1)])):
    fails(bad)
print(inspect.getfullargspec(f), repr(inspect.getdoc(f)), inspect.getdoc(Sub.__call__))
print([name for name, _ in inspect.getmembers(Thing(1), inspect.ismethod)])


def gen():
    yield inspect.getgeneratorstate(g)


async def coro(): ...


async def agen():
    yield


tests = ["isfunction", "ismethod", "isbuiltin", "isclass", "isroutine", "isgeneratorfunction", "iscoroutinefunction",
         "isasyncgenfunction", "isgenerator", "ismodule", "isdatadescriptor", "isawaitable"]
g = gen()
for value in (f, Thing.make, len, Thing, gen, functools.partial(coro), agen, g, inspect, property()):
    print([test for test in tests if getattr(inspect, test)(value)])
print(inspect.getgeneratorstate(g), next(g), inspect.getgeneratorstate(g), list(g), inspect.getgeneratorstate(g))
LIMIT = 3


def outer(n):
    return lambda text: len(text.strip()) + n + LIMIT + missing


print(inspect.getclosurevars(outer(2)), inspect.currentframe().f_code.co_name, inspect.stack()[0].function)
