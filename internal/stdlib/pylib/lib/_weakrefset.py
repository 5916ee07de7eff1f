"""A set that does not keep its members alive."""

from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self

__all__ = ["WeakSet"]


def _references(items: Iterable[Any]) -> tuple[set[Any], list[Any]]:
    """Return weak references to the items, and a list that keeps them alive while those are compared."""
    kept = list(items)
    return {ref(item) for item in kept}, kept


class WeakSet:
    """A set from which each member disappears when nothing else refers to it."""

    def __init__(self, data: Iterable[Any] | None = None) -> None:
        self.data: set[Any] = set()
        owner = ref(self)

        def forget(dead: Any) -> None:
            if (alive := owner()) is not None:
                alive.data.discard(dead)

        self._forget = forget
        if data is not None:
            self.update(data)

    def __iter__(self) -> Iterator[Any]:
        for reference in tuple(self.data):  # a member may die at any turn
            if (member := reference()) is not None:
                yield member

    def __len__(self) -> int:
        return len(self.data)

    def __contains__(self, item: object) -> bool:
        try:
            reference = ref(item)
        except TypeError:
            return False
        return reference in self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        state: Any = self.__getstate__()
        attributes, *slots = state if type(state) is tuple else (state,)
        if type(attributes) is dict:  # a copy makes its own
            attributes = {name: value for name, value in attributes.items() if name not in ("data", "_forget")}
        return type(self), (list(self),), (attributes, *slots) if slots else attributes

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from copy import _rebuild  # type: ignore[attr-defined]

        for member in self:
            memo.setdefault(id(member), member)  # a copy would die at once
        return _rebuild(self, memo)

    def __class_getitem__(cls, item: Any) -> Any:
        from types import GenericAlias

        return GenericAlias(cls, item)

    def add(self, item: Any) -> None:
        self.data.add(ref(item, self._forget))

    def remove(self, item: Any) -> None:
        self.data.remove(ref(item))

    def discard(self, item: Any) -> None:
        self.data.discard(ref(item))

    def pop(self) -> Any:
        while self.data:
            if (member := self.data.pop()()) is not None:
                return member
        raise KeyError("pop from empty WeakSet")

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Self:
        return type(self)(self)

    def update(self, other: Iterable[Any]) -> None:
        for item in other:
            self.add(item)

    def difference_update(self, other: Iterable[Any]) -> None:
        for item in other:
            self.data.discard(ref(item))

    def intersection_update(self, other: Iterable[Any]) -> None:
        theirs, _kept = _references(other)
        self.data -= self.data - theirs  # ours stay, since they have the callback

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        theirs, _kept = _references(other)
        added = theirs - self.data
        self.data -= theirs
        self.update(reference() for reference in added)

    def union(self, other: Iterable[Any]) -> Self:
        return self.copy().__ior__(other)

    def difference(self, other: Iterable[Any]) -> Self:
        return self.copy().__isub__(other)

    def intersection(self, other: Iterable[Any]) -> Self:
        return type(self)(filter(self.__contains__, other))

    def symmetric_difference(self, other: Iterable[Any]) -> Self:
        return self.copy().__ixor__(other)

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return not any(map(self.__contains__, other))

    def _compare(self, method: Any, other: Iterable[Any]) -> bool:
        theirs, _kept = _references(other)
        return method(self.data, theirs)

    def issubset(self, other: Iterable[Any]) -> bool:
        return self._compare(set.__le__, other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self._compare(set.__ge__, other)

    def __lt__(self, other: Iterable[Any]) -> bool:
        return self._compare(set.__lt__, other)

    def __gt__(self, other: Iterable[Any]) -> bool:
        return self._compare(set.__gt__, other)

    def __eq__(self, other: object) -> bool:
        return self._compare(set.__eq__, other) if isinstance(other, type(self)) else NotImplemented

    __or__ = union
    __sub__ = difference
    __and__ = intersection
    __xor__ = symmetric_difference
    __le__ = issubset
    __ge__ = issuperset

    def __ior__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.update(other)
        return self

    def __isub__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.difference_update(other)
        return self

    def __iand__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.intersection_update(other)
        return self

    def __ixor__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.symmetric_difference_update(other)
        return self
