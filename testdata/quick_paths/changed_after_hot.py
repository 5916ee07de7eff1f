# Sites are made hot, and then what they relied on is changed.
import builtins, sys, types
def hot(f, *a):
    for _ in range(6):
        try: r = f(*a)
        except Exception as e: r = f"{type(e).__name__}: {e}"
    return r
def steps(f, arg, *changes):
    out = [hot(f, arg)]
    for change in changes:
        exec(change, globals())
        try: first = f(arg)
        except Exception as e: first = f"{type(e).__name__}: {e}"
        out.append(first if first == hot(f, arg) else ("unstable", first))
    print(*out, sep=" | ")
class Data:
    def __get__(s, o, c): return "data"
    def __set__(s, o, v): o.__dict__["seen"] = v
class Plain: pass
def fresh():
    global A, B, C, o
    class A:
        def m(self): return "A.m"
    class B(A): pass
    class C:
        x = "C.x"
        def m(self): return "C.m"
    o = B()
fresh(); o.x = 1
steps(lambda o: o.x, o, "A.x = 2", "A.x = Data()", "del Data.__set__", "del o.x", "del A.x", "A.__getattr__ = lambda s, n: n",
      "A.x = Plain(); A.x = 5", "A.__getattribute__ = lambda s, n: 'all'", "del A.__getattribute__", "o.__dict__['x'] = 7", "o.__dict__ = {'x': 8}",
      "vars(o).clear()", "B.__bases__ = (C,)", "o.__class__ = A", "A.x = property(lambda s: s.y)", "A.x = property(lambda s: 1 / 0)")
fresh()
steps(lambda o: o.m(), o, "A.m = lambda s: 2", "B.m = lambda s: 3", "o.m = lambda: 4", "del o.m", "B.m = staticmethod(lambda: 5)", "B.m = classmethod(lambda c: c.__name__)",
      "del B.m", "A.m.__code__ = (lambda s: 'code').__code__", "A.m = lambda s, k=1: k", "A.m.__defaults__ = (9,)", "A.m.__defaults__ = None", "A.m = lambda s, *, k=1: k", "A.m.__kwdefaults__['k'] = 6",
      "vars(o)['m'] = list", "vars(o).pop('m')", "o.__class__ = C", "C.m = dict", "setattr(C, 'm', None)")
def store(o):
    n = type(o)(); n.v = 1; n.v = 2
    return vars(n)
fresh()
steps(store, o, "A.__setattr__ = lambda s, k, v: object.__setattr__(s, k * 2, v)", "del A.__setattr__", "A.v = property(None, lambda s, v: setattr(s, 'w', v))", "A.v = property()",
      "A.v = Plain()", "Plain.__set__ = lambda s, o, v: None", "del Plain.__set__", "A.__init__ = lambda s: setattr(s, 'i', 0)", "A.__init__ = lambda s: 1", "del A.__init__",
      "A.__new__ = lambda c: C()", "B.__abstractmethods__ = frozenset('z')", "A.__new__ = lambda c: object.__new__(c)")
fresh(); A.k = 1
steps(lambda c: c.k, B, "A.k = 2", "B.k = 3", "del B.k", "A.k = Plain(); Plain.__get__ = lambda s, o, c: c.__name__", "del A.k")
class Meta(type): pass
class WithMeta(metaclass=Meta): k = 1
steps(lambda c: c.k, WithMeta, "Meta.k = 2", "Meta.k = property(lambda c: 3)", "del Meta.k", "Meta.__getattribute__ = lambda c, n: 4", "del Meta.__getattribute__")
steps(lambda c: type(c()).__name__, WithMeta, "Meta.__call__ = lambda c: 1", "del Meta.__call__")
fresh()
steps(lambda o: (o + 1, 1 + o), o, "A.__add__ = A.__radd__ = lambda s, x: 'add'", "B.__add__ = lambda s, x: NotImplemented", "B.__add__ = None", "B.__add__ = staticmethod(lambda x: x)")
steps(lambda o: (1 if o else 0, not o, o == 1, o != 1), o, "A.__len__ = lambda s: 0", "A.__bool__ = lambda s: True", "A.__eq__ = lambda s, x: True", "A.__bool__ = lambda s: 1")
steps(lambda o: [x for x in o], o, "A.__getitem__ = lambda s, i: [7, 8][i]", "A.__iter__ = lambda s: iter('ab')", "A.__iter__ = lambda s: (yield 3)", "A.__iter__ = None")
def uses(x): return len(x), sum(i for i in x), [i for i in range(2)], isinstance(x, list), max(i for i in x), abs(-1), type(x).__name__
real_len = len
steps(uses, [1, 2], "len = lambda x: 'g'", "del len", "builtins.len = lambda x: 'b'", "builtins.len = real_len", "globals()['sum'] = list", "globals().pop('sum')", "range = lambda n: 'xy'", "del range",
      "globals().update(isinstance=lambda a, b: 0, max=tuple, abs=str)", "del isinstance, max, abs", "type = lambda x: int", "del type", "globals().update({f'pad{i}': i for i in range(300)}); abs = repr", "del abs")
mod = types.ModuleType("mod"); mod.f = lambda: 1
class Mod(types.ModuleType): f = property(lambda s: lambda: "prop")
steps(lambda m: m.f(), mod, "mod.f = lambda: 2", "vars(mod).update({f'p{i}': i for i in range(99)}); mod.f = int", "del mod.f", "mod.__getattr__ = lambda n: lambda: n", "mod.f = str", "mod.__class__ = Mod")
counter = 0
def bump(_):
    global counter
    counter = counter * 0 + 1
    return counter
steps(bump, 0, "del counter", "counter = 2.5", "counter = 'a'", "counter = 2 ** 70")
class L(list):
    def __getitem__(s, i): return "L"
    def __iter__(s): yield "it"; yield "er"
    def __len__(s): return 0
    def append(s, x): return "app"
    def __contains__(s, x): return True
class T(tuple):
    def __iter__(s): return iter("tu")
class D(dict):
    def __missing__(s, k): return "miss"
    def __setitem__(s, k, v): super().__setitem__(k, "set")
class S(str):
    def __eq__(s, o): return True
    def __hash__(s): return 1
    def __add__(s, o): return "S+"
    def __radd__(s, o): return "+S"
    def __format__(s, f): return "fmt"
    def __str__(s): return "str"
class I(int):
    def __add__(s, o): return "I+"
    def __radd__(s, o): return "+I"
    def __lt__(s, o): return True
    def __gt__(s, o): return True
    def __bool__(s): return False
class F(float):
    def __mul__(s, o): return "F*"
    def __rmul__(s, o): return "*F"
def unpack(x):
    a, b = x
    return a, b
def put(x):
    x = type(x)(x); x[0] = 1
    return x
def grow(x):
    s = "a"; s += x
    return s
values = [[1, 2], L([1, 2]), (1, 2), T((1, 2)), {0: 1, 1: 2}, D(a=1), "ab", S("ab"), 3, I(3), True, 2.5, F(2.5), 2**63 - 1, -2**63, b"ab", range(2), None]
for f in (lambda x: x[0], lambda x: x[-1:], unpack, put, grow, lambda x: [*x], lambda x: [i for i in x], len, lambda x: 9 in x, lambda x: x + 1, lambda x: 1 + x, lambda x: x - 1, lambda x: -x, lambda x: x * 2.0, lambda x: 2 * x,
          lambda x: x // -1, lambda x: x % -2, lambda x: x << 2, lambda x: x & 1, lambda x: 1 if x < 0 else 0, lambda x: 1 if 0 > x else 0, lambda x: 1 if x == "q" else 0, lambda x: 1 if x in ("q", "r") else 0,
          lambda x: not x, lambda x: f"{x}{x!s}", lambda x: "%s" % x, lambda x: sum(i for i in [x, x]), lambda x: min(i for i in [x, 1]), lambda x: (lambda *a: a)(*x), lambda x: "".join(i for i in [x])):
    print(*(repr(hot(f, v))[:18] for v in values + values[:3]))
shapes = [type(f"K{i}", (), {"m": lambda s, i=i: i})() for i in range(30)]
for i, s in enumerate(shapes):
    for j in range(i % 7): setattr(s, f"a{j}", j)
    s.v = i
print([sum(s.v * 100 + s.m() for s in shapes) for _ in range(3)])
class Slots: __slots__ = ("a", "b")
class Other: __slots__ = ("a", "b"); c = 1
o = Slots(); o.a = 1
steps(lambda o: o.a, o, "del o.a", "o.a = 2", "o.__class__ = Other", "Other.a = 5")
class Base:
    def m(self): return "base"
class Mid(Base): pass
class Leaf(Mid):
    def m(self): return super().m()
steps(lambda o: o.m(), Leaf(), "Mid.m = lambda s: 'mid'", "Mid.m = classmethod(lambda c: c.__name__)", "del Mid.m", "super = lambda: Base()", "del super", "del Base.m")
