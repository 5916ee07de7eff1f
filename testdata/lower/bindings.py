# Every statement that binds a name can bind a shared variable, or one of a generator.
import dataclasses
import enum
import typing


def attempt(action):
    try:
        return action()
    except NameError as error:
        return type(error).__name__, str(error)


def shared():
    peek = lambda: (os.sep, root(4), Point.__qualname__, first, rest, other)
    print(attempt(peek))
    import os.path
    from math import sqrt as root

    class Point:
        pass

    match [1, 2, {"k": 3}]:
        case [first, *rest] if attempt(lambda: first) == 2:
            pass
        case [_, _, {**other}]:
            pass
    try:
        raise KeyError(1)
    except KeyError as error:
        late = lambda: error
        print(late())
    print(peek(), attempt(late))
    del first
    try:
        first += 1
    except NameError as problem:
        print(type(problem).__name__)


shared()


def suspended():
    import os.path
    size: int = yield os.sep
    unset: int

    class Box:
        size = 1
        def get(self):
            return size, __class__.__name__

    type Alias = list[Box]
    yield Box().get(), Alias.__name__
    match size:
        case int(n) if (yield n):
            yield "taken"
        case str() | None:
            yield "never"
        case n:
            yield "default", n
    try:
        try:
            raise KeyError
        except KeyError as error:
            yield 1
        error
    except NameError as problem:
        yield str(problem)
    global made
    made = [(last := k) for k in range(2)], last


run = suspended()
print(next(run), run.send(7), list(run), made)


def classes(tag):
    class Base:
        def __init_subclass__(cls, **options):
            super().__init_subclass__()
            cls.options = options

        def __new__(cls, *args):
            return super().__new__(cls)

        def names(self):
            yield tag

    class Child(Base, level=tag):
        "Documented."

        @property
        def label(self):
            "The label."
            return tag + "!"

        @classmethod
        def make(cls):
            return cls()

        def names(self):
            yield from super().names()
            yield (lambda: __class__.__name__)()

        class Inner:
            def who(self):
                return __class__.__qualname__, tag

    class Colour(enum.Enum):
        RED = tag

        def shout(self):
            return self.value.upper()

    @dataclasses.dataclass
    class Node:
        colour: Colour
        next: Node | None = None

    def typed(node: Node, *, n: int = len(tag)) -> Colour:
        return n

    print(Child.options, Child.make().label, Child.label.__doc__, Child.__doc__, list(Child().names()))
    print(Child.Inner().who(), list(Colour), Colour.RED.shout(), Node(Colour.RED), typed(0))
    print(typing.get_type_hints(typed), sorted(name for name in vars(Child) if name[0] != "_"))


classes("t")


class Top:
    def __init__(self):
        self.n = 1

    def items(self):
        yield self.n


class Sub(Top):
    scale = 3
    rows = [lambda: k for k in range(scale)]

    def __init__(self):
        get = lambda: self
        self = get()
        super().__init__()

    def items(self):
        yield from super().items()


print(list(Sub().items()), [row() for row in Sub.rows])


def generic[T](value: T):
    def same[U](other: U) -> U:
        return T.__name__, U.__name__, other

    def typed(other: T) -> T: ...

    yield same(value), typed.__annotations__


print(list(generic(1)))


def metaclasses():
    class Twice(type):
        def __new__(meta, name, bases, namespace):
            made = super().__new__(meta, name, bases, namespace)
            type("Other", (), namespace)
            return made

    try:
        class Confused(metaclass=Twice):
            def who(self):
                return __class__
    except TypeError:
        print("the cell holds another class")


metaclasses()
