# isinstance with a tuple written in place, while the classes and the builtin change.
from collections.abc import Mapping, Sequence


class Base:
    pass


class Other:
    pass


class Child(Base):
    pass


class Liar:
    __class__ = property(lambda self: Base)


def kinds(v):
    try:
        return isinstance(v, (str, Mapping, Wanted)), isinstance(v, (Sequence, (Other,)))
    except TypeError as e:
        return str(e)


Wanted = Base
for turn in range(8):
    print([kinds(v) for v in ("", {}, [], Child(), Other(), Liar(), None)])
    if turn == 2:
        Child.__bases__ = (Other,)
    elif turn == 3:
        Mapping.register(Other)
    elif turn == 4:
        Wanted = 1
    elif turn == 5:
        isinstance = lambda v, classes: len(classes)
