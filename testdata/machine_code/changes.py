# What machine code relies on changes while it runs. Each line has the turns at which the result changed.
import builtins
import math

N = 10000
TEMPLATE = """
def change(i):
    global K, f, C, o, len, P, sub
    if i == 8000:
        {change}

def loop():
    seen, last = [], None
    for i in range(N):
        {call}
        try:
            value = {expression}
        except (NameError, AttributeError, TypeError) as e:
            value = type(e).__name__
        if value != last:
            seen.append((i, value))
            last = value
    return seen
"""
WORLD = """
K = 1
def f(a=1, *, b=2): return a + b
def g(a=1, *, b=2): return a - b
class Base:
    shared = 1
    def method(self): return 1
class Other:
    shared = 9
    def method(self): return 9
class C(Base):
    def __init__(self): self.x = 1
    @property
    def p(self): return 1
    @staticmethod
    def s(): return 1
    @classmethod
    def c(cls): return cls.shared
    def up(self): return super().method()
    def __add__(self, other): return 1
    def __getitem__(self, i): return 1
class D(C):
    def method(self): return 2
class Slots:
    __slots__ = ("x",)
o, slots = C(), Slots()
slots.x = 1
items, table = [1], {"k": 1}
"""

for expression, change in (
    ("K", "K = 2.5"),
    ("K", "del K"),
    ("K", "globals().update({f'n{j}': j for j in range(99)}, K=3)"),
    ("f()", "f = g"),
    ("f()", "f.__code__ = g.__code__"),
    ("f()", "f.__defaults__ = (5,)"),
    ("f()", "f.__defaults__ = None"),
    ("f()", "f.__kwdefaults__['b'] = 7"),
    ("len(items)", "len = lambda x: 7"),
    ("len(items)", "items.append(1)"),
    ("items[-1]", "items[:] = range(50)"),
    ("table['k']", "table.clear(); table.update(a=0, k=2)"),
    ("abs(-1)", "builtins.abs = lambda x: 7"),
    ("math.sqrt(4.0)", "math.sqrt = lambda x: 7"),
    ("o.method()", "Base.method = lambda self: 2"),
    ("o.method()", "C.method = lambda self: 2"),
    ("o.method()", "o.method = lambda: 2"),
    ("o.method()", "o.__class__ = D"),
    ("o.method()", "del Base.method"),
    ("o.method()", "C.__bases__ = (Other,)"),
    ("o.method()", "Base.method.__code__ = Other.method.__code__"),
    ("o.up()", "Base.method = lambda self: 2"),
    ("o.up()", "C.__bases__ = (Other,)"),
    ("o.shared", "Base.shared = 2"),
    ("o.shared", "o.__dict__['shared'] = 2"),
    ("C.shared", "C.shared = 2"),
    ("o.x", "C.x = property(lambda self: 2)"),
    ("o.x", "del o.x"),
    ("o.x", "o.__dict__ = {'x': 2}"),
    ("o.x", "C.__getattribute__ = lambda self, name: 2"),
    ("slots.x", "del slots.x"),
    ("o.p", "C.p = 2"),
    ("o.p", "C.p.fget.__code__ = Other.method.__code__"),
    ("o.s()", "C.s = staticmethod(lambda: 2)"),
    ("o.s()", "C.__dict__['s'].__init__(lambda: 2)"),
    ("o.c()", "C.__dict__['c'].__init__(lambda cls: 2)"),
    ("C.c()", "Base.shared = 2"),
    ("o + 1", "C.__add__ = lambda self, other: 2"),
    ("o[0]", "del C.__getitem__"),
    ("1 if o else 2", "C.__bool__ = lambda self: False"),
    ("1 if o else 2", "Base.__len__ = lambda self: 0"),
    ("o == 1", "Base.__eq__ = lambda self, other: True"),
    ("isinstance(o, Base)", "C.__bases__ = (Other,)"),
    ("isinstance(o, D)", "o.__class__ = D"),
    ("C().x", "C.__init__ = lambda self: setattr(self, 'x', 2)"),
    ("C().x", "C.__init__.__code__ = Other.method.__code__"),
    ("C().x", "Base.__new__ = lambda cls: type('E', (), {'x': 2})()"),
    ("C().x", "Base.__setattr__ = lambda self, name, v: object.__setattr__(self, name, 2)"),
    ("C().x", "Base.x = property(lambda self: 2, lambda self, v: None)"),
    ("C().method()", "C = D"),
):
    results = []
    for call in ("change(i)", "if i == 8000: change(i)"):
        saved = builtins.abs, math.sqrt
        space = {"N": N, "builtins": builtins, "math": math}
        exec(WORLD + TEMPLATE.format(change=change, call=call, expression=expression), space)
        results.append(space["loop"]())
        builtins.abs, math.sqrt = saved
    print(expression, "|", change, "|", results[0], results[0] == results[1])
