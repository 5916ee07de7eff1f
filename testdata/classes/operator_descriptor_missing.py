# An operator whose descriptor raises AttributeError counts as missing.
def missing(self):
    raise AttributeError("missing")

class A:
    __eq__ = __lt__ = __add__ = property(missing)
    __mul__ = property(lambda self: lambda other: other * 2)
    __sub__ = property(lambda self: 1 / 0)

class B:
    def __radd__(self, other): return "radd"
    def __gt__(self, other): return "gt"

a = A()
print(a == A(), a == a, a < B(), a + B(), a * 4)
try:
    A() - 1
except ZeroDivisionError as e:
    print(e)
