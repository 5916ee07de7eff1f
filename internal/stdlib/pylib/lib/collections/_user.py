"""UserDict, UserList and UserString: wrappers around a built-in value held in `data`."""

import operator
from collections.abc import MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "collections"


def _shallow_copy(self: Any) -> Any:
    twin = self.__new__(type(self))
    vars(twin).update(vars(self), data=vars(self)["data"].copy())
    return twin


class UserDict(MutableMapping):
    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        for source in (dict, kwargs or None):
            if source is not None:
                self.update(source)

    @classmethod
    def fromkeys(cls, iterable: Any, value: object = None) -> Any:
        mapping = cls()
        for key in iterable:
            mapping[key] = value
        return mapping

    def __getitem__(self, key: object) -> Any:
        if key in self.data:
            return self.data[key]
        if missing := getattr(type(self), "__missing__", None):
            return missing(self, key)
        raise KeyError(key)

    def get(self, key: object, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __setitem__(self, key: object, item: object) -> None:
        self.data[key] = item

    def __delitem__(self, key: object) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: object) -> Any:
        return type(self)(self.data | _plain(other, UserDict)) if isinstance(other, _DICTS) else NotImplemented

    def __ror__(self, other: object) -> Any:
        return type(self)(_plain(other, UserDict) | self.data) if isinstance(other, _DICTS) else NotImplemented

    def __ior__(self, other: object) -> Any:
        self.data |= _plain(other, UserDict)
        return self

    __copy__ = _shallow_copy

    def copy(self) -> Any:
        from copy import copy

        twin = copy(self)
        twin.data = {}
        twin.update(self)
        return twin


_DICTS = (dict, UserDict)


def _plain(value: Any, wrapper: type) -> Any:
    return value.data if isinstance(value, wrapper) else value  # type: ignore[attr-defined]


def _delegating(plain: str, rewrapped: str = "") -> Callable[[Any], Any]:
    """Give a wrapper class the named methods of its data. The results of those in `rewrapped` are wrapped again."""

    def install(cls: Any) -> Any:
        def forwarder(name: str, wrap: bool) -> Any:
            def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
                if cls.__name__ == "UserString":
                    args = tuple([_plain(arg, cls) for arg in args])
                result = getattr(self.data, name)(*args, **kwargs)
                return type(self)(result) if wrap else result

            return method

        def comparison(compare: Any) -> Any:
            return lambda self, other: compare(self.data, _plain(other, cls))

        methods = {name: forwarder(name, False) for name in plain.split()}
        methods |= {name: forwarder(name, True) for name in rewrapped.split()}
        for name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):
            methods[name] = comparison(getattr(operator, name))
        for name, method in methods.items():
            method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
            setattr(cls, name, method)
        return cls

    return install


@_delegating("__contains__ __repr__ append clear count index pop remove reverse sort", "__mul__ __rmul__")
class UserList(MutableSequence):
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_plain(initlist, UserList))

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def insert(self, i: int, item: object) -> None:
        self.data.insert(i, item)

    def extend(self, other: Any) -> None:
        self.data.extend(_plain(other, UserList))

    def __add__(self, other: object) -> Any:
        return type(self)([*self.data, *_plain(other, UserList)])

    def __radd__(self, other: object) -> Any:
        return type(self)([*_plain(other, UserList), *self.data])

    def __iadd__(self, other: object) -> Any:
        self.data += _plain(other, UserList)
        return self

    def __imul__(self, n: int) -> Any:
        self.data *= n
        return self

    __copy__ = _shallow_copy

    def copy(self) -> Any:
        return type(self)(self)


@_delegating(
    """__contains__ __hash__ __repr__ __str__ count endswith find format format_map index isalnum isalpha isascii
    isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join partition rfind rindex
    rpartition rsplit split splitlines startswith""",
    """__mod__ __mul__ __rmul__ capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix
    replace rjust rstrip strip swapcase title translate upper zfill""",
)
class UserString(Sequence):
    maketrans = str.maketrans

    def __init__(self, seq: object) -> None:
        self.data = seq if isinstance(seq, str) else str(_plain(seq, UserString))

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index])

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __getnewargs__(self) -> tuple[str]:
        return (self.data,)

    def __add__(self, other: object) -> Any:
        return type(self)(self.data + str(_plain(other, UserString)))

    def __radd__(self, other: object) -> Any:
        return type(self)(str(other) + self.data)

    def __rmod__(self, template: object) -> Any:
        return type(self)(str(template) % self)

    def encode(self, encoding: str | None = "utf-8", errors: str | None = "strict") -> bytes:
        return self.data.encode(encoding or "utf-8", errors or "strict")
