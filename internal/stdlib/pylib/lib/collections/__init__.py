"""Containers beyond dict, list, set and tuple."""

from _collections import OrderedDict, defaultdict, deque

import _lazy

__all__ = [
    "ChainMap", "Counter", "OrderedDict", "UserDict", "UserList", "UserString", "defaultdict", "deque", "namedtuple",
]

_load, __dir__ = _lazy.parts(globals(), {
    "_collections": "_count_elements _deque_iterator _deque_reverse_iterator",
    "collections._chainmap": "ChainMap",
    "collections._counter": "Counter",
    "collections._namedtuple": "namedtuple",
    "collections._user": "UserDict UserList UserString",
})


def __getattr__(name: str) -> object:
    return __import__("collections.abc").abc if name == "abc" else _load(name)
