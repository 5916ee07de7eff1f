"""A repr with limits on size, and a guard against a __repr__ that reaches itself."""

import builtins
import sys
from itertools import islice

from _thread import get_ident

from _settings import in_progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Repr", "recursive_repr", "repr"]

_showing = in_progress()


def recursive_repr(fillvalue: str = "...") -> Callable[[Any], Any]:
    """Make a __repr__ return fillvalue for an object that it is already showing."""

    def decorate(method: Any) -> Any:
        def guarded(self: object) -> str:
            mark = id(self), id(method), get_ident()
            if mark in _showing:
                return fillvalue
            _showing.add(mark)
            try:
                return method(self)
            finally:
                _showing.discard(mark)

        for name in ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__"):
            if hasattr(method, name):
                setattr(guarded, name, getattr(method, name))
        vars(guarded)["__wrapped__"] = method
        return guarded

    return decorate


def _in_order(items: Any) -> list[Any]:
    try:
        return sorted(items)
    except Exception:
        return list(items)


class Repr:
    def __init__(
        self, *, maxlevel: int = 6, maxtuple: int = 6, maxlist: int = 6, maxarray: int = 5, maxdict: int = 4,
        maxset: int = 6, maxfrozenset: int = 6, maxdeque: int = 6, maxstring: int = 30, maxlong: int = 40,
        maxother: int = 30, fillvalue: str = "...", indent: int | str | None = None,
    ) -> None:
        self.maxlevel, self.maxtuple, self.maxlist, self.maxarray = maxlevel, maxtuple, maxlist, maxarray
        self.maxdict, self.maxset, self.maxfrozenset, self.maxdeque = maxdict, maxset, maxfrozenset, maxdeque
        self.maxstring, self.maxlong, self.maxother = maxstring, maxlong, maxother
        self.fillvalue, self.indent = fillvalue, indent

    def repr(self, x: object) -> str:
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: object, level: int) -> str:
        name = "repr_" + "_".join(type(x).__name__.split())
        namesake = hasattr(Repr, name) and type(x).__module__ not in ("builtins", "collections")
        return (self.repr_instance if namesake else getattr(self, name, self.repr_instance))(x, level)

    def _listing(self, items: Any, level: int, limit: int, show: Any = None) -> str:
        if not items:
            return ""
        if level <= 0:
            return self.fillvalue
        pieces = [(show or self.repr1)(item, level - 1) for item in islice(items, limit)]
        if len(items) > limit:
            pieces.append(self.fillvalue)
        if self.indent is None:
            return ", ".join(pieces)
        if not isinstance(self.indent, (int, str)):
            raise TypeError(f"Repr.indent must be a str, int or None, not {type(self.indent)}")
        if isinstance(self.indent, int) and self.indent < 0:
            raise ValueError(f"Repr.indent cannot be negative int (was {self.indent!r})")
        step = self.indent if isinstance(self.indent, str) else " " * self.indent
        margin = "\n" + step * (self.maxlevel - level)
        return "".join([f"{margin}{step}{piece}," for piece in pieces]) + margin

    def _abridged(self, text: str, limit: int) -> str:
        if len(text) <= limit:
            return text
        kept = max(limit - 3, 0)
        return text[:kept // 2] + self.fillvalue + text[len(text) - (kept - kept // 2):]

    def repr_tuple(self, x: Any, level: int) -> str:
        comma = "," if len(x) == 1 and level > 0 and self.indent is None else ""
        return f"({self._listing(x, level, self.maxtuple)}{comma})"

    def repr_list(self, x: Any, level: int) -> str:
        return f"[{self._listing(x, level, self.maxlist)}]"

    def repr_set(self, x: Any, level: int) -> str:
        return f"{{{self._listing(_in_order(x), level, self.maxset)}}}" if x else "set()"

    def repr_frozenset(self, x: Any, level: int) -> str:
        return f"frozenset({{{self._listing(_in_order(x), level, self.maxfrozenset)}}})" if x else "frozenset()"

    def repr_deque(self, x: Any, level: int) -> str:
        return f"deque([{self._listing(x, level, self.maxdeque)}])"

    def repr_dict(self, x: Any, level: int) -> str:
        def entry(key: object, level: int) -> str:
            return f"{self.repr1(key, level)}: {self.repr1(x[key], level)}"

        return f"{{{self._listing(_in_order(x), level, self.maxdict, entry)}}}"

    def repr_str(self, x: str, level: int) -> str:
        limit = self.maxstring
        return self._abridged(builtins.repr(x if len(x) <= 2 * limit else x[:limit] + x[len(x) - limit:]), limit)

    def repr_int(self, x: int, level: int) -> str:
        try:
            return self._abridged(builtins.repr(x), self.maxlong)
        except ValueError:
            digits, limit = int(x.bit_length() * 0.30103) + 1, sys.get_int_max_str_digits()
            return f"<int instance with roughly {digits} digits (limit at {limit}) at {id(x):#x}>"

    def repr_instance(self, x: object, level: int) -> str:
        try:
            return self._abridged(builtins.repr(x), self.maxother)
        except Exception:
            return f"<{type(x).__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
