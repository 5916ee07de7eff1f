"""The collection that finds dead objects with clean-up. It has no generations, and nothing is uncollectable.

CPython's reference counts go on freeing objects while its collector is off or frozen. coil's collections stand in
for those too, so the switches here are only remembered.
"""

import _gc
import sys
from _gc import is_finalized
from _types import CellType, CodeType, FunctionType, MemberDescriptorType, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

__all__ = [
    "DEBUG_COLLECTABLE", "DEBUG_LEAK", "DEBUG_SAVEALL", "DEBUG_STATS", "DEBUG_UNCOLLECTABLE", "callbacks", "collect",
    "disable", "enable", "freeze", "garbage", "get_count", "get_debug", "get_freeze_count", "get_objects",
    "get_referents", "get_referrers", "get_stats", "get_threshold", "is_finalized", "is_tracked", "isenabled",
    "set_debug", "set_threshold", "unfreeze",
]

DEBUG_STATS, DEBUG_COLLECTABLE, DEBUG_UNCOLLECTABLE, DEBUG_SAVEALL = 1, 2, 4, 32
DEBUG_LEAK = DEBUG_COLLECTABLE | DEBUG_UNCOLLECTABLE | DEBUG_SAVEALL

garbage: list[Any] = []
callbacks: list[Callable[[str, dict[str, int]], object]] = []

_enabled = True
_debug = 0
_thresholds = [2000, 10, 10]
_stats = [{"collections": 0, "collected": 0, "uncollectable": 0} for _ in _thresholds]
_LEAVES = (type(None), type(...), type(NotImplemented), object, bool, int, float, complex, str, bytes, bytearray, range,
           CodeType)


def _announce(phase: str, generation: int, collected: int) -> None:
    info = {"generation": generation, "collected": collected, "uncollectable": 0}
    for callback in tuple(callbacks):
        try:
            callback(phase, info)
        except Exception as error:
            from _sysinfo import call_unraisablehook

            call_unraisablehook(sys.unraisablehook, f"Exception ignored while calling GC callback {callback!r}", error)


def collect(generation: int = 2) -> int:
    """Finalise all that is unreachable, and return how many classes and objects with clean-up that was."""
    if not 0 <= range(generation).stop <= 2:
        raise ValueError("invalid generation")
    _announce("start", generation, 0)
    found = _gc.collect()
    _stats[generation]["collections"] += 1
    _stats[generation]["collected"] += found
    _announce("stop", generation, found)
    return found


def enable() -> None:
    global _enabled
    _enabled = True


def disable() -> None:
    global _enabled
    _enabled = False


def isenabled() -> bool:
    return _enabled


def get_threshold() -> tuple[int, ...]:
    return tuple(_thresholds)


def set_threshold(*thresholds: int) -> None:
    if not 1 <= len(thresholds) <= 3:
        raise TypeError("gc.set_threshold requires 1 to 3 arguments")
    _thresholds[: len(thresholds)] = [range(each).stop for each in thresholds]


def get_count() -> tuple[int, int, int]:
    """No object is in a generation."""
    return 0, 0, 0


def get_stats() -> list[dict[str, int]]:
    """Return the figures of the calls of collect."""
    return [dict(each) for each in _stats]


def freeze() -> None:
    """Do nothing: a collection writes to no page that a child process could share."""


def unfreeze() -> None:
    """Do nothing, as freeze does."""


def get_freeze_count() -> int:
    return 0


def get_debug() -> int:
    return _debug


def set_debug(flags: int, /) -> None:
    global _debug
    if flags & ~DEBUG_UNCOLLECTABLE:
        raise NotImplementedError("coil's collections cannot list or keep what they free, so gc.set_debug() is refused")
    _debug = flags


def is_tracked(obj: object, /) -> bool:
    """Say whether obj is of a kind that can refer to others."""
    return type(obj) not in _LEAVES


def _own_referents(obj: Any) -> Iterator[Any]:
    """Yield what an instance of a Python class adds to its builtin base."""
    cls = type(obj)
    for owner in cls.__mro__:
        for member in vars(owner).values():
            if type(member) is MemberDescriptorType and member.__objclass__ is owner:
                try:
                    yield member.__get__(obj)
                except AttributeError:
                    pass
    if any("__dict__" in vars(owner) for owner in cls.__mro__):
        yield from object.__getattribute__(obj, "__dict__").values()
    yield cls


def _referents(obj: Any) -> list[Any]:
    cls = type(obj)
    base: Any = next(each for each in cls.__mro__ if not _gc.is_python_class(each))
    found = [] if base is cls or base is type else list(_own_referents(obj))
    if base in (list, tuple):
        found += list(base.__iter__(obj))[::-1]
    elif base in (set, frozenset):
        found += base.__iter__(obj)
    elif base is dict:
        named = all(type(key) is str for key in dict.keys(obj))
        found += dict.values(obj) if named else [part for pair in dict.items(obj) for part in pair[::-1]]
    elif base is MethodType:
        found += obj.__func__, obj.__self__
    elif base is CellType:
        found += [] if obj == CellType() else [obj.cell_contents]
    elif base is FunctionType:
        parts = obj.__code__, obj.__globals__, obj.__defaults__, obj.__kwdefaults__, obj.__closure__, vars(obj) or None
        found += [part for part in parts if part is not None]
    elif base is type:
        found += (dict(vars(obj)), obj.__mro__, obj.__bases__) if _gc.is_python_class(obj) else ()
    elif base not in _LEAVES:
        raise NotImplementedError(f"gc.get_referents() cannot look inside a {base.__name__!r} object in coil")
    return found


def get_referents(*objs: Any) -> list[Any]:
    """Return what the objects refer to directly."""
    return [referent for obj in objs for referent in _referents(obj)]


def get_objects(generation: int | None = None) -> NoReturn:
    raise NotImplementedError("coil keeps no list of all objects, so there is no gc.get_objects()")


def get_referrers(*objs: Any) -> NoReturn:
    raise NotImplementedError("coil keeps no list of all objects, so there is no gc.get_referrers()")
