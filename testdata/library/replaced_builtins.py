# What CPython does in C goes on working when a script replaces a builtin.
import builtins
from abc import ABC
from array import array
from contextvars import ContextVar
from typing import TypeVar


class Base(ABC):
    pass


def use():
    variable = ContextVar("v")
    variable.set(1)
    return int | str, list[int], TypeVar("T"), variable.get(), array("b", [1])[:], issubclass(int, Base)


use()
saved = {name: getattr(builtins, name) for name in ("type", "isinstance", "len", "tuple", "getattr")}
vars(builtins).update(dict.fromkeys(saved))
try:
    results = use(), len
finally:
    vars(builtins).update(saved)
print(results)
