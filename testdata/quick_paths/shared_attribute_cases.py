# Sites that see many classes, getattr, real dicts and remembered isinstance answers all follow changes.
from abc import ABC
class Base:
    shared = "base"
    def method(self): return "method"
classes = [type(f"C{i}", (Base,), {}) for i in range(9)]
items = [c() for c in classes]
for n, item in enumerate(items): item.own = n
def look():
    for _ in range(3):
        seen = [(getattr(item, "own", "-"), item.shared, item.method(), hasattr(item, "late"), getattr(type(item), "late", "-"))
                for item in items]
    print(seen[0], seen[-1])
look()
classes[-1].shared = "override"; look()
Base.late = "late"; look()
Base.method = lambda self: "replaced"; look()
Base.shared = property(lambda self: "computed"); look()
del items[-1].own, Base.late; look()
Base.__getattr__ = lambda self, name: "fallback"; look()

class Loose: pass
a, b = Loose(), Loose()
vars(a).update(x=1, y=2); vars(b).update(y=3, x=4)
def swap(o):
    o.x, o.y = o.y, o.x
    return o.x
print([swap(o) for o in (a, a, a, b, b, a)])
del a.x; a.x = 9; b.__dict__ = {"x": 5, "y": 6}
print([swap(o) for o in (a, b, a, b)])

class Shape(ABC): pass
def is_shape(): return [isinstance(a, Shape) for _ in range(3)]
print(is_shape()); Shape.register(Loose); print(is_shape())

def options(a, b=2, /, c=3, *rest, d, e=5, **more): return a, b, c, rest, d, e, more
for _ in range(3):
    results = [options(1, d=4), options(1, 2, 3, 4, e=0, d=1, a=2), options(1, e=7, c=8, d=9), options(*(1, 2), **{"d": 0, "b": 1})]
print(*results, sep="\n")

rule = compile("scale * n", "rule", "eval")
print([eval(rule, {"scale": s, "n": 2}) for s in (1, "a", 2.5)], eval(rule, {"n": 3, "__builtins__": {"scale": 4}}))
