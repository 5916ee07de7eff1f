"""The abstract sets, mappings and sequences, which supply most of their methods in terms of a few."""

from _collections import deque
from _types import MappingProxyType, set_match_kind
from abc import abstractmethod

import _lazy

from .abc import Collection, Iterable, Reversible, Sized

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections.abc"

_ABSENT: Any = object()


def _drain(remove_one: Any, exhausted: type[Exception]) -> None:
    try:
        while True:
            remove_one()
    except exhausted:
        return


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, it: Any) -> Any:
        """Make the result of an operator. Override this if the constructor does not take an iterable."""
        return cls(it)

    def _as_set(self, other: Any) -> Any:
        return other if isinstance(other, Set) else self._from_iterable(other)

    def _hash(self) -> int:
        """Return the hash that a frozenset of the same elements has."""
        return hash(frozenset(self))

    def __le__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) <= len(other) and all(item in other for item in self)

    def __ge__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        return len(self) >= len(other) and all(item in self for item in other)

    def __lt__(self, other: object) -> bool:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for side in (self, other) for item in side)

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        excluded = self._as_set(other)
        return self._from_iterable(item for item in self if item not in excluded)

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in self._as_set(other) if item not in self)

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        theirs = self._as_set(other)
        return (self - theirs) | (theirs - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class MutableSet(Set):
    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        value = next(iter(self), _ABSENT)
        if value is _ABSENT:
            raise KeyError
        self.discard(value)
        return value

    def clear(self) -> None:
        _drain(self.pop, KeyError)

    def __ior__(self, it: Any) -> Any:
        for value in it:
            self.add(value)
        return self

    def __iand__(self, it: Any) -> Any:
        for value in self - it:
            self.discard(value)
        return self

    def __isub__(self, it: Any) -> Any:
        for value in list(it) if it is self else it:
            self.discard(value)
        return self

    def __ixor__(self, it: Any) -> Any:
        for value in list(it) if it is self else self._as_set(it):
            (self.discard if value in self else self.add)(value)
        return self


class Mapping(Collection):
    __slots__ = ()
    __reversed__ = None
    _abc_match_kind = "mapping"

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        value = self[key] if default is _ABSENT else Mapping.get(self, key, _ABSENT)
        if value is _ABSENT:
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        key = next(iter(self), _ABSENT)
        if key is _ABSENT:
            raise KeyError
        return key, MutableMapping.pop(self, key)

    def clear(self) -> None:
        _drain(self.popitem, KeyError)

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        if hasattr(other, "keys"):
            for key in other if isinstance(other, Mapping) else other.keys():
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key in kwds:
            self[key] = kwds[key]

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _ABSENT)
        if value is _ABSENT:
            value = self[key] = default
        return value


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _lazy.class_getitem

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Any) -> Any:
        return set(it)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable = vars(KeysView)["_from_iterable"]

    def __contains__(self, item: Any) -> bool:
        key, value = item
        found = Mapping.get(self._mapping, key, _ABSENT)
        return found is not _ABSENT and (found is value or found == value)

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)


class Sequence(Reversible, Collection):
    __slots__ = ()
    _abc_match_kind = "sequence"

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        return _items_from(self, 0, None)

    def __reversed__(self) -> Any:
        for index in range(len(self) - 1, -1, -1):
            yield self[index]

    def __contains__(self, value: Any) -> bool:
        return any(item is value or item == value for item in self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        if start < 0:
            start = max(start + len(self), 0)
        if stop is not None and stop < 0:
            stop += len(self)
        for index, item in enumerate(_items_from(self, start, stop), start):
            if item is value or item == value:
                return index
        raise ValueError

    def count(self, value: Any) -> int:
        return sum(1 for item in self if item is value or item == value)


def _items_from(sequence: Sequence, index: int, stop: int | None) -> Any:
    while stop is None or index < stop:
        try:
            item = sequence[index]
        except IndexError:
            return
        yield item
        index += 1


class MutableSequence(Sequence):
    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        _drain(self.pop, IndexError)

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self


class ByteString(Sequence):
    __slots__ = ()


set_match_kind(Mapping, "mapping")
set_match_kind(Sequence, "sequence")

# The built-in types are entered directly: they already know how they match, and strings must not become sequences.
_BUILT_IN: dict[Any, list[type]] = {
    Set: [frozenset],
    MutableSet: [set],
    Mapping: [MappingProxyType],
    MutableMapping: [dict],
    KeysView: [type({}.keys())],
    ItemsView: [type({}.items())],
    ValuesView: [type({}.values())],
    Sequence: [tuple, str, bytes, range, memoryview],
    MutableSequence: [list, bytearray, deque],
    ByteString: [bytes, bytearray],
}
for _abstract, _concrete in _BUILT_IN.items():
    _abstract._abc_virtual.update(dict.fromkeys(_concrete))
