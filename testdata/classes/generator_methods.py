import sys
import types

def attempt(f, *args):
    try:
        print("->", f(*args))
    except BaseException as e:
        print(repr(e))

def inner():
    try:
        yield 1
    except KeyError:
        yield "caught"
    except GeneratorExit:
        return "closed"
def outer():
    yield from inner()
g = outer()
attempt(g.send, 1)
print(g.gi_suspended, next(g), g.gi_suspended, g.gi_yieldfrom.__name__, g.gi_frame.f_lineno - g.gi_code.co_firstlineno)
attempt(g.throw, KeyError)
attempt(g.throw, 1)
attempt(g.throw, ValueError("v"))
print(g.gi_frame, g.gi_running)
g = inner()
next(g)
attempt(g.close)

@types.coroutine
def pause(v):
    return (yield v)
async def co():
    return await pause("waiting")
c = co()
it = c.__await__()
print(next(it), c.cr_await.__name__)
attempt(it.send, "done")
attempt(c.send, None)

async def ticks():
    try:
        print("got", (yield await pause("first")))
        yield 2
    finally:
        await pause("cleanup")
sys.set_asyncgen_hooks(firstiter=lambda a: print("hook", a.__name__))
a = ticks()
step = a.__anext__()
attempt(step.send, None)
print(a.ag_running)
attempt(a.asend(None).send, None)
attempt(step.send, 1)
attempt(step.send, None)
attempt(a.asend("x").send, None)
closing = a.aclose()
attempt(closing.send, None)
attempt(closing.send, None)
attempt(a.__anext__().send, None)
attempt(ticks().athrow(KeyError(1)).send, None)
print(sys.get_asyncgen_hooks().finalizer)
