# What definitions record does not depend on how they were optimised.
def outer(a, b, /, c=1, *rest, d, **more):
    """First line.

        Indented.
    Last line.
    """
    z = y = x = 0

    def inner():
        return z, a, y

    return inner


code = outer.__code__
print(code.co_varnames, code.co_cellvars, outer(1, 2, d=3).__code__.co_freevars, repr(outer.__doc__))


def annotated(kind):
    def function(a: kind, *b: "text", c: later = 1) -> list[kind]:
        pass

    class Record:
        first: kind
        if not kind:
            never: missing
        else:
            __second: first
        first = str

    later = float
    return function.__annotations__, Record.__annotations__


print(annotated(int))


class Base[T: int, *Ts, **P]:
    seen = __type_params__

    def method[U = T](self, x: U = 2, *, y=3):
        self.b = self.a = x
        return __class__.__name__, x, y


type Pair[K] = tuple[K, Late]
Late = bytes
print(Base.seen, Base.seen[0].__bound__, Base.__static_attributes__, Base.__firstlineno__)
print(Base().method(), Base.method.__annotations__, Base.method.__type_params__[0].__default__, Pair.__value__)
