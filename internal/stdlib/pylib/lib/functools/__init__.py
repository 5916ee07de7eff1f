"""Tools that work on functions."""

from _functools import Placeholder, _lru_cache_wrapper, cmp_to_key, partial, reduce

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Placeholder", "WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES", "cache", "cached_property", "cmp_to_key", "lru_cache",
    "partial", "partialmethod", "reduce", "singledispatch", "singledispatchmethod", "total_ordering",
    "update_wrapper", "wraps",
]

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)

_ABSENT = object()


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES
) -> Any:
    """Make wrapper look like wrapped, and return it."""
    for name in assigned:
        value = getattr(wrapped, name, _ABSENT)
        if value is not _ABSENT:
            setattr(wrapper, name, value)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Any:
    """Return a decorator that applies update_wrapper."""
    return partial(update_wrapper, wrapped=wrapped, assigned=assigned, updated=updated)


def _cache_info(*counts: int | None) -> Any:
    return __getattr__("CacheInfo")(*counts)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """Remember the results of the maxsize most recent distinct calls, or of all if it is None."""
    if isinstance(maxsize, int):
        maxsize = max(maxsize, 0)
    elif callable(maxsize) and isinstance(typed, bool):
        return lru_cache(128, typed)(maxsize)
    elif maxsize is not None:
        raise TypeError("Expected first argument to be an integer, a callable, or None")

    def decorate(user_function: Any) -> Any:
        cached = _lru_cache_wrapper(user_function, maxsize, typed, _cache_info)
        cached.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
        return update_wrapper(cached, user_function)

    return decorate


def cache(user_function: Any, /) -> Any:
    """Remember the result of every distinct call."""
    return lru_cache(None)(user_function)


def _make_key(args: tuple[Any, ...], kwds: dict[str, Any], typed: bool) -> tuple[Any, ...]:
    """Return a hashable key for a call. Packages that have caches of their own use this."""
    return args, *kwds.items(), *map(type, (*args, *kwds.values()) if typed else ())


def _unwrap_partial(func: Any) -> Any:
    while isinstance(func, partial):
        func = func.func
    return func


__getattr__, __dir__ = _lazy.parts(globals(), {
    "functools._cacheinfo": "CacheInfo _CacheInfo",
    "functools._dispatch": "singledispatch singledispatchmethod",
    "functools._members": "cached_property partialmethod total_ordering",
})
