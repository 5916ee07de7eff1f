# The program may use the helpers' names, and rebind the builtins that they use.
from collections.abc import *

Cell = Env = State = closure = store = sys = types = DONE = "mine"
next = iter = type = isinstance = setattr = StopIteration = BaseException = ValueError = bool = None
outer_inner = outer_step = "also mine"


def outer(env, gen, state, sent, items1, value1=6):
    def inner(**env_2):
        nonlocal state
        return (state := state + 1), env, env_2

    try:
        for item1 in [inner(**{"env": 1}), inner()]:
            if (yield item1) or (yield gen, sent, items1, value1):
                break
    except Exception:
        raise


print(list(outer(1, 2, 3, 4, 5)), Cell, outer_inner, outer_step, Generator.__name__)


class Vault:
    __secret = 1

    def __peek(self, __extra=0):
        return self.__secret + __extra

    def peeks(self, __n):
        __local = 2
        yield self.__peek(__n), (lambda: self.__secret + __local)()
        global __made
        __made = 5


print(list(Vault().peeks(3)), _Vault__made)


def specials(__class__, __dict__):
    yield __dict__


print(list(specials(1, 2)))

if (lambda: 0)():
    print("first")
elif DONE:  # an unchanged branch of a statement that changes
    print("second")
