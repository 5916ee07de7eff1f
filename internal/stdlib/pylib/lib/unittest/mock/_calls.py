"""Records of calls, and the values that tests compare them with."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


class _SentinelObject:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"sentinel.{self.name}"

    __reduce__ = __repr__  # copying and pickling go by name


class _Sentinel:
    """Has a unique object for every attribute name."""

    def __getattr__(self, name: str) -> Any:
        if name == "__bases__":  # help() would take it for a class
            raise AttributeError(name)
        return vars(self).setdefault(name, _SentinelObject(name))

    def __reduce__(self) -> str:
        return "sentinel"


class _ANY:
    """Equals everything."""

    def __eq__(self, other: object) -> bool:
        return True

    def __ne__(self, other: object) -> bool:
        return False

    def __repr__(self) -> str:
        return "<ANY>"


sentinel, ANY = _Sentinel(), _ANY()
DEFAULT = sentinel.DEFAULT


def join_path(head: str, tail: str) -> str:
    """Join two parts of a path such as a.b().c, in which () stands for a return value."""
    return f"{head}.{tail}" if head and tail and not tail.startswith("()") else head + tail


def format_call(name: str, args: Any, kwargs: dict[str, Any]) -> str:
    return f"{name}({', '.join([*map(repr, args), *[f'{key}={value!r}' for key, value in kwargs.items()]])})"


def _parts(value: Any) -> tuple[Any, Any, Any]:
    """Read (name, args, kwargs) from a tuple that may leave any of them out."""
    if len(value) == 3:
        return value[0], value[1], value[2]
    name, args, kwargs = "", (), {}
    for part in value:
        if isinstance(part, str):
            name = part
        elif isinstance(part, tuple):
            args = part
        else:
            kwargs = part
    return name, args, kwargs


class _Call(tuple):
    """(name, args, kwargs), or with two=True (args, kwargs). Attributes and calls of it describe chained calls."""

    _mock_name: str | None
    _mock_parent: _Call | None
    _mock_from_kall: bool  # false for a path that has not been called yet, such as call.a

    def __new__(
        cls, value: Any = (), name: str | None = None, parent: Any = None, two: bool = False, from_kall: bool = True
    ) -> Any:
        parts = _parts(value)
        self = super().__new__(cls, parts[1:] if two else parts)
        self._mock_name, self._mock_parent, self._mock_from_kall = name, parent, from_kall
        return self

    def __eq__(self, other: Any) -> bool:
        if not hasattr(type(other), "__len__"):
            return NotImplemented
        if len(other) > 3:
            return False
        mine, theirs = _parts(self), _parts(other)
        if self._mock_parent and getattr(other, "_mock_parent", None) and self._mock_parent != other._mock_parent:
            return False
        # The other's arguments go first, so that an ANY among them has its say.
        return (not mine[0] or mine[0] == theirs[0]) and theirs[1:] == mine[1:]

    __ne__ = object.__ne__

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        path = self._mock_name or ""
        return _Call((path, args, kwargs), path + "()", self if path else None)

    def __getattr__(self, name: str) -> _Call:
        if name.startswith("_mock_") or name == "_fields":  # pretty printers would take it for a named tuple
            raise AttributeError(name)
        path = self._mock_name
        return _Call((), join_path(path or "", name), self if path else None, from_kall=False)

    def __getattribute__(self, name: str) -> Any:
        if name in _TUPLE_METHODS:  # call.count(1) describes a call
            raise AttributeError(name)
        return tuple.__getattribute__(self, name)

    args = property(lambda self: self[-2])
    kwargs = property(lambda self: self[-1])

    def __repr__(self) -> str:
        if not self._mock_from_kall:
            path = self._mock_name or "call"
            return "call" + path if path.startswith("()") else path
        name, args, kwargs = _parts(self)
        return format_call(join_path("call", name), args, kwargs)

    def call_list(self) -> _CallList:
        """List the calls that a chain of calls is made of."""
        calls, link = _CallList(), self
        while True:
            if link._mock_from_kall:
                calls.insert(0, link)
            if link._mock_parent is None:
                return calls
            link = link._mock_parent


_TUPLE_METHODS = frozenset(vars(tuple)) - {"__doc__", "__new__"}


class _CallList(list):
    """A list in which `in` also finds a run of items."""

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, list):
            return super().__contains__(value)
        return any(self[start:start + len(value)] == value for start in range(len(self) - len(value) + 1))

    def __repr__(self) -> str:
        from pprint import pformat

        return pformat(list(self))


call = _Call(from_kall=False)
