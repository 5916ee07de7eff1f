# expect: ok
# Changes the code, cells and classes of things that are in use.
import types

def numbers():
    yield 1
    numbers.__code__ = numbers.__code__.replace(co_name="again")
    yield running.gi_frame.f_lineno
    yield from numbers()

running = numbers()
next(running)
numbers.__code__ = numbers.__code__
assert [next(running), next(running)] == [8, 1]

kept = []
def calls(f, _): return f()
def keeps(f, _): kept.append(f)
def swap(): calls.__code__ = keeps.__code__
def lends(n):
    calls(lambda: n, swap())
    n += 1
lends(1)
lends(10)
assert [f() for f in kept] == [2, 11]

def functions(code):
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield inner
            yield from functions(inner)

SOURCE = """
def outer[T](a: int = 1, *rest, b: T = 2):
    n = 0
    def inner(k):
        nonlocal n
        n += k
        return k and inner(k - 1)
    class Box[U](list):
        x: U
        def method(self): return super().copy(), n, a
    type Alias[V: int] = V
    return inner(2), (i + n for i in rest), [lambda: j for j in rest], Box
"""
for code in functions(compile(SOURCE, "<source>", "exec")):
    for odd in 3, None, "a", [1], int, (x for x in "a"):
        cells = tuple(types.CellType(odd) for _ in code.co_freevars)
        for run in (lambda: list(types.FunctionType(code, {}, closure=cells)(*[odd] * code.co_argcount)),
                    lambda: exec(code, {}, closure=cells or None)):
            try:
                run()
            except (TypeError, NameError, RuntimeError, AttributeError):
                pass
