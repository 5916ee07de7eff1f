"""types.coroutine, which makes a generator awaitable."""

from _types import CoroutineType, FunctionType, GeneratorType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "types"

_GENERATOR, _COROUTINE, _ITERABLE_COROUTINE = 0x20, 0x80, 0x100


class _AwaitableGenerator:
    """Stands for a generator whose own code is not marked as awaitable."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __getattr__(self, name: str) -> Any:
        if name.startswith("cr_"):
            name = "gi_yieldfrom" if name == "cr_await" else "gi_" + name[3:]
        return getattr(self._generator, name)

    def send(self, value: object) -> Any:
        return self._generator.send(value)

    def throw(self, *error: Any) -> Any:
        return self._generator.throw(*error)

    def close(self) -> Any:
        return self._generator.close()

    def __next__(self) -> Any:
        return next(self._generator)

    def __iter__(self) -> Any:
        return self._generator if type(self._generator) is GeneratorType else self

    __await__ = __iter__


def coroutine(func: Any) -> Any:
    """Turn a generator function into one whose generators can be awaited."""
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    if type(func) is FunctionType:
        flags = func.__code__.co_flags
        if flags & (_COROUTINE | _ITERABLE_COROUTINE):
            return func
        if flags & _GENERATOR:
            func.__code__ = func.__code__.replace(co_flags=flags | _ITERABLE_COROUTINE)
            return func

    from collections.abc import Coroutine, Generator
    from functools import wraps

    @wraps(func)
    def start(*args: Any, **kwargs: Any) -> Any:
        result = func(*args, **kwargs)
        if type(result) is CoroutineType:
            return result
        if type(result) is GeneratorType and result.gi_code.co_flags & _ITERABLE_COROUTINE:
            return result
        if isinstance(result, Generator) and not isinstance(result, Coroutine):
            return _AwaitableGenerator(result)
        return result

    return start
