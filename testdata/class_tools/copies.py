# Shallow and deep copies, and the reduce protocol behind them.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import copy
import copyreg
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple

shared = [1]
data = {"a": shared, "b": (shared, 2), "c": {3}, "t": (1, "x")}
data["self"] = data
deep = copy.deepcopy(data)
print(deep, deep["a"] is deep["b"][0] is not shared, deep["self"] is deep, deep["t"] is data["t"], copy.copy(data)["a"] is shared)


class Slotted:
    __slots__ = ("a", "__b", "unset", "__dict__")

    def __init__(self):
        self.a, self.__b, self.c = [1], 2, 3


class Stateful:
    def __getstate__(self):
        return 7

    def __setstate__(self, state):
        self.restored = state


print(Slotted().__getstate__(), copy.deepcopy(Slotted()).__getstate__(), copy.copy(Stateful()).restored)
for base, value in [(list, [[1]]), (dict, {1: [2]}), (tuple, ([1],)), (set, {1}), (int, 5), (str, "s"), (float, 1.5),
                    (bytes, b"b"), (frozenset, {1})]:
    original = type("Sub", (base,), {})(value)
    original.note = "n"
    twin = copy.deepcopy(original)
    print(type(twin).__name__, twin == original, twin is not original, twin.note)
for value in (Counter("aab"), OrderedDict(a=[1]), defaultdict(list, a=[1]), deque([[1]], 3), namedtuple("P", "x")([1]),
              ValueError("v", [1]), slice([1]), bytearray(b"a"), frozenset([1]), list[int], int | str):
    print(repr(copy.deepcopy(value)), repr(copy.copy(value)))
fails(lambda: copy.copy(x for x in ()))
fails(lambda: copy.replace(1))
copyreg.pickle(Stateful, lambda s: (str, ("reduced",)))
print(copy.copy(Stateful()))
