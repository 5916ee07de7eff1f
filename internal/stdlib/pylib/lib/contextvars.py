"""Variables whose value belongs to the running task or thread."""

from _lazy import class_getitem
from _settings import in_progress, keep_slots, per_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
    from typing import Any

__all__ = ["Context", "ContextVar", "Token", "copy_context"]


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING = _Missing()
_entered = in_progress()  # has the id of each Context whose run() is under way


# A context's values are a tree of dicts that are replaced, never changed, so that copies share them.
# Each dict maps up to _FAN variables to their values, and as many digits to its branches. A variable's
# path is the digits of its serial number but the last, which leaves the first ones in the root.
_FAN = 32
_BARE: dict[Any, Any] = {}
_serial = 0


def _next_path() -> tuple[int, ...]:
    global _serial
    _serial += 1
    path, number = [], _serial
    while number := number // _FAN:
        path.append(number % _FAN)
    return tuple(path)


def _found(tree: dict[Any, Any], var: ContextVar, default: Any) -> Any:
    for digit in var._path:
        tree = tree.get(digit, _BARE)
    return tree.get(var, default)


def _changed(tree: dict[Any, Any], var: ContextVar, value: Any, depth: int = 0) -> dict[Any, Any]:
    """Return the tree with a variable set, or without it if the value is _MISSING."""
    key: Any = var
    if depth < len(var._path):
        key = var._path[depth]
        value = _changed(tree.get(key, _BARE), var, value, depth + 1) or _MISSING
    tree = tree.copy()
    if value is _MISSING:
        tree.pop(key, None)
    else:
        tree[key] = value
    return tree


def _flat(tree: dict[Any, Any]) -> dict[ContextVar, Any]:
    values: dict[ContextVar, Any] = {}
    for key, value in tree.items():
        if type(key) is int:
            values |= _flat(value)
        else:
            values[key] = value
    return values


def _pinned(name: str) -> ContextVar:
    """Make a variable that stays in the root, where Go code looks for it."""
    var = ContextVar(name)
    var._path = ()
    return var


class Context:
    __slots__ = ("__weakref__", "_values")
    __module__ = "_contextvars"

    def __init__(self) -> None:
        self._values = _BARE

    def run(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        outer, mark = _active.context, id(self)
        if mark in _entered or self is outer:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        _entered.add(mark)
        _active.context = self
        try:
            return function(*args, **kwargs)
        finally:
            _active.context = outer
            _entered.discard(mark)

    def copy(self) -> Context:
        twin = Context()
        twin._values = self._values
        return twin

    def __contains__(self, var: object) -> bool:
        if not isinstance(var, ContextVar):
            raise TypeError(f"a ContextVar key was expected, got {var!r}")
        return _found(self._values, var, _MISSING) is not _MISSING

    def __getitem__(self, var: ContextVar) -> Any:
        if var not in self:
            raise KeyError(var)
        return _found(self._values, var, None)

    def get(self, var: ContextVar, default: Any = None, /) -> Any:
        return _found(self._values, var, None) if var in self else default

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(_flat(self._values))

    def __len__(self) -> int:
        return len(_flat(self._values))

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Context) else NotImplemented

    def keys(self) -> KeysView[ContextVar]:
        return _flat(self._values).keys()

    def values(self) -> ValuesView[Any]:
        return _flat(self._values).values()

    def items(self) -> ItemsView[ContextVar, Any]:
        return _flat(self._values).items()


class _Active:
    """Holds the current context. asyncio swaps it directly around each step of a task."""

    __slots__ = ("context",)

    def __init__(self) -> None:
        self.context = Context()


_active = _Active()
keep_slots(_active, "context")
keep_slots(_active.context, "_values")
per_thread(_active, "context", Context())


def copy_context() -> Context:
    return _active.context.copy()


class ContextVar:
    __slots__ = ("_name", "_default", "_path")
    __module__ = "_contextvars"
    __class_getitem__ = class_getitem

    def __init__(self, name: str, /, *, default: Any = _MISSING) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self._name = name
        self._default = default
        self._path = _next_path()

    @property
    def name(self) -> str:
        return self._name

    def get(self, default: Any = _MISSING, /) -> Any:
        tree = _active.context._values
        value = _found(tree, self, default) if self._path else tree.get(self, default)
        if value is _MISSING:
            value = self._default
            if value is _MISSING:
                raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        context = _active.context
        token = Token(context, self, _found(context._values, self, _MISSING))
        context._values = _changed(context._values, self, value)
        return token

    def reset(self, token: Token, /) -> None:
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token._var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        context = _active.context
        if token._context is not context:
            raise ValueError(f"{token!r} was created in a different Context")
        token._used = True
        context._values = _changed(context._values, self, token._old)

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"


class Token:
    __slots__ = ("_context", "_var", "_old", "_used")
    __module__ = "_contextvars"
    __class_getitem__ = class_getitem
    MISSING = _MISSING

    def __init__(self, context: Context, var: ContextVar, old: Any) -> None:
        self._context = context
        self._var = var
        self._old = old
        self._used = False

    @property
    def var(self) -> ContextVar:
        return self._var

    @property
    def old_value(self) -> Any:
        return self._old

    def __enter__(self) -> Token:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self._var.reset(self)

    def __repr__(self) -> str:
        return f"<Token{' used' if self._used else ''} var={self._var!r} at {id(self):#x}>"
