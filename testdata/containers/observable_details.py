# Details of containers and builtins that a script can observe.
import collections, itertools

class Sized:
    def __iter__(self):
        calls.append("iter")
        return iter("ab")
    def __len__(self):
        calls.append("len")
        return 2
for use in list, tuple, sorted, set, "".join, [].extend, lambda s: [*s], collections.deque:
    calls = []
    print(use(Sized()) is None, calls)

class Hinted:
    def __iter__(self):
        return iter("ab")
    def __length_hint__(self):
        return 1 / 0
try:
    list(Hinted())
except ZeroDivisionError as e:
    print(e)

class Noisy:
    def __repr__(self):
        print("<inside>")
        return "noisy"
print("first", [Noisy()], {1: (Noisy(),)}, collections.deque([Noisy()]))

class Overriding(collections.OrderedDict):
    def __getitem__(self, key):
        return "overridden"
    def __iter__(self):
        return iter("b")
o = Overriding(a=1, b=2)
print(list(o.keys()), list(o.values()), list(o.items()))

s = set(range(0, 2000, 7))
s -= set(range(0, 1950, 7))
print(s)

nan = float("nan")
for items in itertools.permutations([1.0, 2.0, 2, nan]):
    print(sorted(items), sorted(items + (0.5, 3), reverse=True))
print(sorted([{3}, {1, 2}, {1}, set(), {1, 2, 3}, {2}]))

namespace = {"__name__": "first"}
exec("def f(): pass\n__name__ = 'second'\ndef g(): pass\ndel __name__\ndef h(): pass", namespace)
print([namespace[name].__module__ for name in "fgh"])

# A write to the cell that a function was built with reaches the function, or is refused.
import types
def reader(x):
    return lambda: x
cell = types.CellType(1)
built = types.FunctionType(reader(0).__code__, {}, closure=(cell,))
try:
    setattr(cell, "cell_" + "contents", 2)
except RuntimeError:
    pass
print(built() == getattr(cell, "cell_" + "contents"))
