"""ChainMap."""

from collections.abc import Mapping, MutableMapping
from reprlib import recursive_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "collections"


class ChainMap(MutableMapping):
    """One view of several mappings: reads search them in turn, and writes go to the first."""

    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps or ({},))

    @classmethod
    def fromkeys(cls, iterable: Any, value: object = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def new_child(self, m: Any = None, **kwargs: Any) -> Any:
        """Return a ChainMap with m, or a new dict, in front of these mappings."""
        front = {} if m is None else m
        if kwargs:
            front.update(kwargs)
        return type(self)(front, *self.maps)

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    def copy(self) -> Any:
        first, *rest = self.maps
        return type(self)(first.copy(), *rest)

    __copy__ = copy

    def __missing__(self, key: object) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: object) -> Any:
        for layer in self.maps:
            if type(layer) is dict and key not in layer:
                continue
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def get(self, key: object, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __contains__(self, key: object) -> bool:
        return any(key in layer for layer in self.maps)

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in reversed(self.maps) for key in layer})

    def __len__(self) -> int:
        return len({key for layer in self.maps for key in layer})

    def __bool__(self) -> bool:
        return any(self.maps)

    def __setitem__(self, key: object, value: object) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: object) -> None:
        try:
            del self.maps[0][key]
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}") from None

    def pop(self, key: object, *args: Any) -> Any:
        try:
            return self.maps[0].pop(key, *args)
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}") from None

    def popitem(self) -> Any:
        try:
            return self.maps[0].popitem()
        except KeyError:
            raise KeyError("No keys found in the first mapping.") from None

    def clear(self) -> None:
        self.maps[0].clear()

    @recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: object) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        return type(self)({key: layer[key] for layer in (other, *reversed(self.maps)) for key in layer})
