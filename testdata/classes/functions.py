import types

def make(n):
    count = 0
    def add(a, b=2, /, *rest, c: int = 3, **more) -> int:
        "Adds."
        nonlocal count
        count += 1
        return a + b + c + n
    return add
f = make(10)
code = f.__code__
print(f.__name__, f.__qualname__, f.__doc__, f.__module__, f.__defaults__, f.__kwdefaults__, f.__annotations__, f.__dict__)
print(code.co_freevars, code.co_varnames, make.__code__.co_cellvars, code.co_argcount, hex(code.co_flags), code is f.__code__)
print(f(1), [c.cell_contents for c in f.__closure__], make.__closure__)
f.__defaults__, f.__kwdefaults__ = (100, 200), {"c": 0}
print(f())
twin = types.FunctionType(code, globals(), "twin", (1, 1), f.__closure__)
print(twin(c=1), twin.__name__, f.__closure__[0].cell_contents)

def one(x=1): return 1
def two(x): return 2 * x
for _ in range(2):
    print(one(), one.__name__)
    one.__code__ = two.__code__

bound = types.MethodType(two, 21)
print(bound(), bound.__name__, bound.__self__, bound == two.__get__(21), bound)
for source in "f.__name__ = 1", "f.__defaults__ = []", "one.__code__ = code", "types.CellType().cell_contents", "bound.x = 1":
    try:
        exec(source)
    except Exception as e:
        print(type(e).__name__, e)

space = types.SimpleNamespace({"a": 1}, b=2)
space.me = space
print(space, types.SimpleNamespace(a=1) == types.SimpleNamespace(a=1), types.ModuleType("m", "doc"))
