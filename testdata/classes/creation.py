def attempt(f):
    try:
        print(f())
    except Exception as e:
        print(type(e).__name__, e, *getattr(e, "__notes__", ()))

class A: pass
class B(A): pass
class C(A): pass
class D(B, C): pass
print([c.__name__ for c in D.__mro__], A.__subclasses__(), D.__base__)
attempt(lambda: type("X", (A, B), {}))
attempt(lambda: type("X", (A, A), {}))
attempt(lambda: type("X", (int, str), {}))
attempt(lambda: type("X", (bool,), {}))
attempt(lambda: type("X", (), {"__qualname__": 1}))
attempt(lambda: A(1))
attempt(lambda: object.__new__(list))
attempt(lambda: object.__new__(type(None)))

class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **kw):
        return {"given": kw}
    def __new__(mcs, name, bases, ns, **kw):
        return super().__new__(mcs, name, bases, ns)
    def __call__(cls, *args):
        return args, super().__call__()

class M(metaclass=Meta, flag=1):
    seen = given
print(M.seen, M(1)[0], type(M), type(type("N", (M,), {})))
class Other(type): pass
attempt(lambda: Other("X", (M,), {}))

class Named:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)
        if name == "bad":
            raise ValueError(name)
class Base:
    def __init_subclass__(cls, tag=None, **kw):
        super().__init_subclass__(**kw)
        print("subclass", cls.__name__, tag)
class Sub(Base, tag=3):
    field = Named()
attempt(lambda: type("X", (), {"bad": Named()}))
attempt(lambda: type("X", (Base,), {}, extra=1))

class Equal:
    def __eq__(self, other): return True
print(Equal.__hash__, Equal() != 1, sorted(vars(Equal)))

class Backwards(type):
    def mro(cls): return [cls, C, B, A, object]
print(Backwards("R", (B, C), {}).__mro__)
class Wrong(type):
    def mro(cls): return [cls, list, object]
attempt(lambda: Wrong("W", (), {}))

class Entry:
    def __mro_entries__(self, bases): return (B,)
class E(Entry()): pass
print(E.__bases__, type(E.__orig_bases__[0]))

class Lazy:
    x: Later
    y: int = 1
class Later: pass
print(Lazy.__annotations__, A.__annotations__, int | None)
