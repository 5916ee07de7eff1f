"""Counter."""

from _collections import _count_elements
from itertools import chain, repeat, starmap
from operator import eq, ge, itemgetter, le

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "collections"

_by_count = itemgetter(1)


def _is_mapping(source: object) -> bool:
    if isinstance(source, dict):
        return True
    if not hasattr(source, "items"):
        return False
    from collections.abc import Mapping

    return isinstance(source, Mapping)


def _every(holds: Callable[[Any, Any], bool], left: Counter, right: object) -> Any:
    if not isinstance(right, Counter):
        return NotImplemented
    return all(holds(left[key], right[key]) for key in chain(left, right))


def _positive(pairs: Any) -> Counter:
    result = Counter()
    for key, count in pairs:
        if count > 0:
            result[key] = count
    return result


def _combined(combine: Callable[[Any, Any], Any], left: Counter, right: object) -> Any:
    if not isinstance(right, Counter):
        return NotImplemented
    return _positive([(key, combine(left[key], right[key])) for key in {**left, **right}])


def _pruned(counter: Counter) -> Any:
    for key in [key for key, count in counter.items() if not count > 0]:
        del counter[key]
    return counter


class Counter(dict):
    """A dict from each element to the number of times it was seen."""

    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        self.update(iterable, **kwds)

    def __missing__(self, key: object) -> int:
        return 0

    def __delitem__(self, key: object) -> None:
        if key in self:
            super().__delitem__(key)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        """List the n most common elements with their counts; equals keep the order they were first seen in."""
        if n is None or len(self) < 64:
            return sorted(self.items(), key=_by_count, reverse=True)[:n and max(n, 0)]
        from heapq import nlargest

        return nlargest(n, self.items(), key=_by_count)

    def elements(self) -> Iterator[Any]:
        """Yield each element as often as its count."""
        return chain.from_iterable(starmap(repeat, self.items()))

    @classmethod
    def fromkeys(cls, iterable: object, v: object = None) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Count the elements of an iterable, or add the counts of a mapping."""
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _count_elements(self, iterable)
        elif self:
            for key, count in iterable.items():
                self[key] = count + self.get(key, 0)
        else:
            super().update(iterable)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Like update, but lowers the counts, even below zero."""
        if iterable is not None:
            for key, count in iterable.items() if _is_mapping(iterable) else zip(iterable, repeat(1)):
                self[key] = self.get(key, 0) - count
        if kwds:
            self.subtract(kwds)

    def copy(self) -> Any:
        return type(self)(self)

    def __reduce__(self) -> Any:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        try:
            ordered = dict(self.most_common())
        except TypeError:
            ordered = dict(self)
        return f"{type(self).__name__}({ordered or ''})"

    def __eq__(self, other: object) -> bool:
        return _every(eq, self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: object) -> bool:
        return _every(le, self, other)

    def __ge__(self, other: object) -> bool:
        return _every(ge, self, other)

    def __lt__(self, other: object) -> bool:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return _combined(lambda a, b: a + b, self, other)

    def __sub__(self, other: Any) -> Any:
        return _combined(lambda a, b: a - b, self, other)

    def __or__(self, other: Any) -> Any:
        return _combined(max, self, other)

    def __and__(self, other: Any) -> Any:
        return _combined(lambda a, b: min(b, a), self, other)

    def __pos__(self) -> Counter:
        return _positive(self.items())

    def __neg__(self) -> Counter:
        return _positive([(key, 0 - count) for key, count in self.items()])

    def __iadd__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] += count
        return _pruned(self)

    def __isub__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] -= count
        return _pruned(self)

    def __ior__(self, other: Any) -> Any:
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        return _pruned(self)

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            self[key] = min(count, other[key])
        return _pruned(self)
