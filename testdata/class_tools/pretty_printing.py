# pprint and reprlib.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import reprlib
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass
from pprint import isreadable, isrecursive, pformat, pp, pprint
from types import SimpleNamespace


@dataclass
class Box:
    label: str
    sizes: list


nested = {"words": "the quick brown fox\njumps over the lazy dog", 2: list(range(14)), "set": {(1, 2), (0,)}, "b": b"x" * 30}
for options in ({}, {"width": 30}, {"width": 30, "indent": 3, "compact": True}, {"depth": 1}):
    pprint(nested, **options)
for value in (Box("a long label", [1000000] * 3), OrderedDict(b=1, a=[2] * 5), defaultdict(list, key=[1, 2]),
              Counter("mississippi"), deque(range(5), 9), ChainMap({"a": 1}, {"b": 2}), SimpleNamespace(first=1, second=2),
              "some words that go on for a while", ("one long item in a tuple",)):
    pp(value, width=24)
loop = []
loop.append(loop)
print(isrecursive(loop), isreadable(nested), isreadable(print), pformat(10**7, underscore_numbers=True))
fails(lambda: pformat(1, indent=-1))

for value in (list(range(20)), "x" * 50, 10**50, {k: k for k in "fedcba"}, [[[[[[[[1]]]]]]]], (1,), set(), deque("abcdefgh")):
    print(reprlib.repr(value))
print(reprlib.Repr(indent=2, maxlist=2).repr([1, {"a": (2,)}, 3]))
