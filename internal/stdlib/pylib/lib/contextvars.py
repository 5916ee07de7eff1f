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


class Context:
    # _values is replaced, never changed, so copies share it.
    __slots__ = ("__weakref__", "_values")
    __module__ = "_contextvars"

    def __init__(self) -> None:
        self._values: dict[ContextVar, Any] = {}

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
        return var in self._values

    def __getitem__(self, var: ContextVar) -> Any:
        if var not in self:
            raise KeyError(var)
        return self._values[var]

    def get(self, var: ContextVar, default: Any = None, /) -> Any:
        return self._values[var] if var in self else default

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Context) else NotImplemented

    def keys(self) -> KeysView[ContextVar]:
        return self._values.keys()

    def values(self) -> ValuesView[Any]:
        return self._values.values()

    def items(self) -> ItemsView[ContextVar, Any]:
        return self._values.items()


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
    __slots__ = ("_name", "_default")
    __module__ = "_contextvars"
    __class_getitem__ = class_getitem

    def __init__(self, name: str, /, *, default: Any = _MISSING) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self._name = name
        self._default = default

    @property
    def name(self) -> str:
        return self._name

    def get(self, default: Any = _MISSING, /) -> Any:
        value = _active.context._values.get(self, default)
        if value is _MISSING:
            value = self._default
            if value is _MISSING:
                raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        context = _active.context
        token = Token(context, self, context._values.get(self, _MISSING))
        context._values = {**context._values, self: value}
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
        values = {**context._values, self: token._old}
        if token._old is _MISSING:
            del values[self]
        context._values = values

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
