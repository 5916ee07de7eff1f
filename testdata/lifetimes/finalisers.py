# __del__ runs once, may resurrect, and comes before that of what its object holds.
import gc, sys
class Loud:
    def __init__(self, name, inner=None): self.name, self.inner = name, inner
    def __del__(self): print("del", self.name)
def order(p):
    a = Loud("a"); b = Loud("b")
order(Loud("p"))
chain = Loud("outer", [Loud("middle", Loud("inner"))])
del chain
saved = []
class Phoenix(Loud):
    def __del__(self):
        print("rises", self.name)
        saved.append(self)
Phoenix("once", Loud("carried"))
gc.collect()
print(saved[0].inner.name)
saved.clear()
gc.collect()

def by_traceback():
    guard = Loud("kept by the traceback")
    raise ValueError
try: by_traceback()
except ValueError as e:
    gc.collect()
    print(sorted(e.__traceback__.tb_next.tb_frame.f_locals))
print("handled")

class Plain: pass
early = Plain()
Plain.__del__ = lambda self: print("given a __del__ later")
del early
gc.collect()

def collector():
    items = []
    yield items
    yield
g = collector()
next(g).append(Loud("in a released list"))
gc.collect()
print("still there")
del g

def slow():
    gc.collect()
    yield 1
def fresh():
    yield Loud("held by zip")
(kept, _), = zip(map(next, [fresh()]), slow())
print(kept.name)
kept = None
gc.collect()
print("end")
