"""References, containers and clean-up calls that do not keep objects alive."""

import sys
from _weakref import CallableProxyType, ProxyType, ReferenceType, getweakrefcount, getweakrefs, proxy, ref
from _weakrefset import WeakSet
from collections.abc import Mapping, MutableMapping, MutableSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__all__ = [
    "CallableProxyType", "ProxyType", "ProxyTypes", "ReferenceType", "WeakKeyDictionary", "WeakMethod", "WeakSet",
    "WeakValueDictionary", "finalize", "getweakrefcount", "getweakrefs", "proxy", "ref",
]

ProxyTypes = (ProxyType, CallableProxyType)
MutableSet.register(WeakSet)


class WeakMethod(ref):
    """A weak reference to a bound method, which lives as long as both its object and its function."""

    __slots__ = ("__weakref__", "_bind", "_callback", "_function")
    _bind: Any
    _callback: Any
    _function: Any

    def __new__(cls, meth: Any, callback: Callable[[Any], Any] | None = None) -> Self:
        if not (hasattr(meth, "__self__") and hasattr(meth, "__func__")):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")

        def part_died(_: Any) -> None:
            whole = owner()
            if whole is not None and (pending := whole._callback) is not None:
                whole._callback = None
                pending(whole)

        made = super().__new__(cls, meth.__self__, part_died)
        owner = ref(made)
        made._bind, made._callback, made._function = type(meth), callback, ref(meth.__func__, part_died)
        return made

    def __call__(self) -> Any:
        function, receiver = self._function(), super().__call__()
        return None if function is None or receiver is None else self._bind(function, receiver)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        if self() is None or other() is None:
            return self is other
        return super().__eq__(other) and self._function == other._function

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, WeakMethod) else NotImplemented

    __hash__ = ref.__hash__


class KeyedRef(ref):
    """A weak reference that knows the key under which it is stored."""

    __slots__ = ("key",)

    def __new__(cls, ob: Any, callback: Any, key: Any) -> Self:
        return super().__new__(cls, ob, callback)

    def __init__(self, ob: Any, callback: Any, key: Any) -> None:
        self.key = key


class _WeakMapping(MutableMapping):
    """What the two dictionaries share. Entries may die at any moment, so iteration is over a copy of data."""

    data: dict[Any, Any]
    _drop: Any

    def _start(self) -> None:
        owner = ref(self)

        def forget(dead: Any) -> None:
            if (alive := owner()) is not None:
                alive._drop(dead)

        self.data, self._forget = {}, forget

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self.items())

    def keys(self) -> Any:
        return (key for key, _ in self.items())

    def values(self) -> Any:
        return (value for _, value in self.items())

    def clear(self) -> None:
        self.data.clear()

    def update(self, other: Any = None, /, **kwargs: Any) -> None:
        if other is not None:
            for key, value in (other if hasattr(other, "items") else dict(other)).items():
                self[key] = value
        for key, value in kwargs.items():
            self[key] = value

    def copy(self) -> Any:
        made = WeakKeyDictionary() if isinstance(self, WeakKeyDictionary) else WeakValueDictionary()
        made.update(self)
        return made

    __copy__ = copy

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)().__ior__(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented


class WeakValueDictionary(_WeakMapping):
    """A mapping from which each entry disappears when nothing else refers to its value."""

    def __init__(self, other: Any = (), /, **kw: Any) -> None:
        self._start()
        self.update(other, **kw)

    def _drop(self, dead: KeyedRef) -> None:
        if self.data.get(dead.key) is dead:  # the key may have a new value by now
            del self.data[dead.key]

    def __getitem__(self, key: Any) -> Any:
        if (value := self.data[key]()) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = KeyedRef(value, self._forget, key)

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return (reference := self.data.get(key)) is not None and reference() is not None

    def get(self, key: Any, default: Any = None) -> Any:
        reference = self.data.get(key)
        return default if reference is None or (value := reference()) is None else value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if (value := WeakValueDictionary.get(self, key)) is not None:
            return value
        self.data[key] = KeyedRef(default, self._forget, key)
        return default

    def pop(self, key: Any, *default: Any) -> Any:
        reference = self.data.pop(key, None)
        if reference is not None and (value := reference()) is not None:
            return value
        return {}.pop(key, *default)

    def popitem(self) -> tuple[Any, Any]:
        value = None
        while value is None:
            key, reference = self.data.popitem()
            value = reference()
        return key, value

    def items(self) -> Any:
        for key, reference in self.data.copy().items():
            if (value := reference()) is not None:
                yield key, value

    def valuerefs(self) -> list[Any]:
        return list(self.data.values())

    def itervaluerefs(self) -> Iterator[Any]:
        return iter(self.valuerefs())

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from copy import deepcopy

        made = type(self)()
        made.update((deepcopy(key, memo), value) for key, value in self.items())
        return made


class WeakKeyDictionary(_WeakMapping):
    """A mapping from which each entry disappears when nothing else refers to its key."""

    def __init__(self, dict: Any = None) -> None:
        self._start()
        self.update(dict)

    def _drop(self, dead: Any) -> None:
        self.data.pop(dead, None)

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, self._forget)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: object) -> bool:
        try:
            reference = ref(key)
        except TypeError:
            return False
        return reference in self.data

    def get(self, key: Any, default: Any = None) -> Any:
        return self.data.get(ref(key), default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return self.data.setdefault(ref(key, self._forget), default)

    def pop(self, key: Any, *default: Any) -> Any:
        return self.data.pop(ref(key), *default)

    def popitem(self) -> tuple[Any, Any]:
        key = None
        while key is None:
            reference, value = self.data.popitem()
            key = reference()
        return key, value

    def items(self) -> Any:
        for reference, value in self.data.copy().items():
            if (key := reference()) is not None:
                yield key, value

    def keyrefs(self) -> list[Any]:
        return list(self.data)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from copy import deepcopy

        made = type(self)()
        for key, value in self.items():
            made[key] = deepcopy(value, memo)
        return made


class _Call:
    """What a finalize object that is still alive will do."""

    __slots__ = ("args", "at_exit", "function", "keywords", "target")

    def __init__(self, target: Any, function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self.target, self.function, self.args, self.keywords, self.at_exit = target, function, args, keywords, True


_pending: dict[finalize, _Call] = {}  # the oldest first; this is what keeps their references alive
_made = 0
_exited = False


def _call_at_exit() -> None:
    """Make the calls that are still due, the youngest first, with any that they add."""
    global _exited
    due: list[finalize] = []
    listed = 0
    while True:
        if listed != _made:
            due, listed = list(_pending), _made
        if not due:
            break
        try:
            if (youngest := due.pop()).atexit:
                youngest()
        except Exception as failure:
            sys.excepthook(type(failure), failure, failure.__traceback__)
    _exited = True


class finalize:
    """Call func(*args, **kwargs) once: when obj dies, when this is called, or when the script ends."""

    __slots__ = ()

    def __init__(self, obj: Any, func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        global _made
        _pending[self] = _Call(ref(obj, self), func, args, kwargs)
        _made += 1
        if _made == 1:
            import atexit

            atexit.register(_call_at_exit)

    def __call__(self, _: Any = None) -> Any:
        call = _pending.pop(self, None)
        return None if call is None or _exited else call.function(*call.args, **call.keywords)

    def peek(self) -> tuple[Any, Any, tuple[Any, ...], dict[str, Any]] | None:
        """Return (obj, func, args, kwargs), or None if this is no longer alive."""
        call = _pending.get(self)
        if call is None or (target := call.target()) is None:
            return None
        return target, call.function, call.args, call.keywords

    def detach(self) -> tuple[Any, Any, tuple[Any, ...], dict[str, Any]] | None:
        """Cancel the call, and return what peek would have."""
        if (parts := finalize.peek(self)) is not None:
            del _pending[self]
        return parts

    @property
    def alive(self) -> bool:
        return self in _pending

    @property
    def atexit(self) -> bool:
        return self in _pending and _pending[self].at_exit

    @atexit.setter
    def atexit(self, value: object) -> None:
        if self in _pending:
            _pending[self].at_exit = bool(value)

    def __repr__(self) -> str:
        start = f"<{type(self).__name__} object at {id(self):#x}; "
        if (parts := finalize.peek(self)) is None:
            return start + "dead>"
        return f"{start}for {type(parts[0]).__name__!r} at {id(parts[0]):#x}>"
