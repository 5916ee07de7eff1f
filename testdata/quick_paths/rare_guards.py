# Guards that the random programs seldom make fail. Each site is first made hot.
def show(name, function, *cases):
    results = []
    for case in cases:
        for _ in range(4):
            try:
                result = function(case)
            except Exception as error:
                result = type(error).__name__
        results.append(result)
    print(name, results)


def plain():
    yield 1
    yield 2


def advance(callee):
    generator = plain()
    next(generator)
    return callee(generator)


show("another callee than next", advance, next, list)


class Base:
    def __add__(self, other): return "base"


class Derived(Base):
    def __radd__(self, other): return "derived"


show("a subclass's reflected method goes first", lambda right: Base() + right, Base(), 1, Derived())


class Late:
    pass


class Holder:
    field = Late()


def store(value):
    holder = Holder()
    holder.field = value
    return vars(holder)


read = lambda holder: type(holder.field).__name__
show("inert", read, Holder())
Late.__get__ = lambda self, instance, owner: 5
show("now a descriptor", read, Holder())


class Later:
    pass


Holder.field = Later()
show("stored", store, 1)
Later.__set__ = lambda self, instance, value: None
show("now a data descriptor", store, 2)


def made_classes():
    class Made:
        def __init__(self, log): log.append("first")

    log = []
    for turn in range(9):
        if turn == 3:
            Made.__init__ = lambda self, log: log.append("second")
        if turn == 6:
            Made.__abstractmethods__ = frozenset(["missing"])
        try:
            Made(log)
        except TypeError:
            log.append("abstract")
    print(log)


made_classes()


def changed_parent():
    class Parent:
        def name(self): return "first"

    class Child(Parent):
        def name(self): return super().name()

    child, name = Child(), Child.name
    show("super", name, child)
    Parent.name = lambda self: "second"
    show("super, replaced", name, child)


changed_parent()


class Pretender:
    __class__ = property(lambda self: int)


class Generous(type):
    def __instancecheck__(cls, instance): return True


class Anything(metaclass=Generous):
    pass


show("isinstance by __class__", lambda value: isinstance(value, int), "a", Pretender())
show("isinstance by metaclass", lambda cls: isinstance("a", cls), int, Anything)
get = dict.get
show("dict.get of no dict", lambda table: get(table, 1), {1: 2}, [5, 6])


def kept_slice(items):
    part = items[(bounds := slice(None, None, -1))]
    return part, bounds


show("a slice that is kept", kept_slice, [1, 2, 3])
show("a field that is not ASCII", lambda text: (field := f"{text:>4}", len(field), field[-1]), "a", "é")
show("a fill that is not ASCII", lambda value: (field := f"{value:é>4}", len(field), field[1]), "a", 1, 2.5)


def positional(a=1, /, b=2): return a, b
def below(depth, function, *args): return below(depth - 1, function, *args) if depth else function(*args)


# The calls are made a few frames down, as a call at the end of a stack segment is never quick.
below(8, show, "a keyword names a positional parameter", lambda name: positional(a=5) if name == "a" else positional(b=5), "b", "a")
show("bits of bools", lambda both: (both[0] & both[1], both[0] | both[1], both[0] ^ both[1]), (1, 0), (True, False), (True, 1))
show("a set is looked for as a frozenset", lambda item: item in {frozenset([1]), 2}, 2, {1}, {2})


def take_one(generator):
    for item in generator:
        return item


def take_one_in_a_larger_frame(generator):
    a, b, c, d, e, f, g, h = "abcdefgh"
    for item in generator:
        return item, a + b + c + d + e + f + g + h


def running_total():
    total = step = 1
    while True:
        yield total
        total, step = total + step, step + 1


totals = running_total()
print([take(totals) for take in (take_one, take_one, take_one_in_a_larger_frame, take_one) * 2])


def two_loops(generator):
    seen = []
    for first in generator:
        if first > 3:
            break
    next(generator), sum((1, 2))
    for second in generator:
        seen.append(second)
        if second > 40:
            return seen


print(two_loops(running_total()))
