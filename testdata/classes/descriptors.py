def attempt(source):
    try:
        exec(source)
    except Exception as e:
        print(type(e).__name__, e)

class T:
    @property
    def size(self):
        "How big."
        return self._size
    @size.setter
    def size(self, v): self._size = v
    blank = property()
    @classmethod
    def make(cls, n: int): return cls.__name__, n
    @staticmethod
    def double(n): return 2 * n
class U(T):
    @classmethod
    def make(cls, n): return super().make(n + 1)
    @property
    def size(self): return super().size * 10
t = T()
t.size = 2
print(t.size, T.size.__doc__, T.size.__name__, U.make(1), t.double(4), vars(T)["double"](5))
print(vars(T)["make"].__annotations__, vars(T)["make"].__name__, t.make == T.make, T.make)
for source in "del t.size", "t.blank", "U().size = 1", "super(U, t)", "super(1, t)", "super()":
    attempt(source)
u = U()
u._size = 3
print(u.size, super(U, u).size, super(U, u), super(U, U).make(0), super(U).__get__(u).__self__ is u)

class Documented(property):
    "Of the class."
print(Documented(T.size.fget).__doc__, type(Documented().getter(len)).__name__)
print(list.append, len, str.join.__qualname__, isinstance([].append, type(len)), [].append.__name__)
