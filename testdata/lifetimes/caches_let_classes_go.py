import abc
import functools
import gc
import weakref
from collections.abc import Sized


class Shape(abc.ABC):
    pass


@functools.singledispatch
def describe(thing):
    return "thing"


describe.register(Sized, lambda thing: "sized")


def use(make_use):
    class Passing:
        def __len__(self):
            return 0

    print(make_use(Passing))
    return weakref.ref(Passing)


def abstract():
    class Passing(abc.ABC):
        pass

    print(isinstance(1, Passing), issubclass(Passing, Sized))
    return weakref.ref(Passing)


references = [
    use(lambda cls: isinstance(cls(), Sized)),
    use(lambda cls: issubclass(Shape.register(cls), Shape)),
    use(lambda cls: describe(cls())),
    abstract(),
]


@Shape.register
class Kept:
    pass


gc.collect()
print([reference() for reference in references], isinstance(Kept(), Shape), describe([]))
