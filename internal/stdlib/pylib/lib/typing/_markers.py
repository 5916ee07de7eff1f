"""Functions and decorators that speak to a type checker and do little at run time."""

import sys

from _typing import Joinable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "typing"

_overloads: dict[tuple[str, str], dict[int, Any]] = {}


class NewType(Joinable):
    """A distinct type to a checker; at run time, calling it returns its argument."""

    def __init__(self, name: str, tp: object) -> None:
        self.__qualname__ = name
        self.__name__ = name.rpartition(".")[2]
        self.__module__ = sys._getframemodulename(1) or "__main__"
        self.__supertype__ = tp

    def __call__(self, value: Any, /) -> Any:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError("Cannot subclass an instance of NewType. Perhaps you were looking for another NewType?")


def assert_type(val: Any, typ: object, /) -> Any:
    return val


def assert_never(arg: object, /) -> Any:
    text = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {text[:100]}{'...' if len(text) > 100 else ''}")


def reveal_type(obj: Any, /) -> Any:
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


def _marked(target: Any, mark: str) -> Any:
    try:
        setattr(target, mark, True)
    except (AttributeError, TypeError):
        pass  # the mark is optional, and built-in objects refuse it
    return target


def final(f: Any) -> Any:
    return _marked(f, "__final__")


def override(method: Any, /) -> Any:
    return _marked(method, "__override__")


def no_type_check(arg: Any) -> Any:
    """Hide the annotations of a function, or of a class and all it defines, from get_type_hints."""
    if isinstance(arg, type):
        for name, value in vars(arg).items():
            value = getattr(value, "__func__", value)
            if getattr(value, "__qualname__", None) == f"{arg.__qualname__}.{name}":
                no_type_check(value)
    return _marked(arg, "__no_type_check__")


def no_type_check_decorator(decorator: Any) -> Any:
    from functools import wraps

    return wraps(decorator)(lambda *args, **kwargs: no_type_check(decorator(*args, **kwargs)))


def dataclass_transform(
    *, eq_default: bool = True, order_default: bool = False, kw_only_default: bool = False,
    frozen_default: bool = False, field_specifiers: tuple[Any, ...] = (), **kwargs: Any,
) -> Callable[[Any], Any]:
    def mark(target: Any) -> Any:
        target.__dataclass_transform__ = {
            "eq_default": eq_default, "order_default": order_default, "kw_only_default": kw_only_default,
            "frozen_default": frozen_default, "field_specifiers": field_specifiers, "kwargs": kwargs,
        }
        return target

    return mark


def _overload_dummy(*args: object, **kwargs: object) -> None:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions "
        "outside a stub module should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: Any) -> Any:
    """Record one signature of the function that is defined next."""
    plain = getattr(func, "__func__", func)
    if hasattr(plain, "__code__"):
        _overloads.setdefault((plain.__module__, plain.__qualname__), {})[plain.__code__.co_firstlineno] = func
    return _overload_dummy


def get_overloads(func: Any) -> list[Any]:
    plain = getattr(func, "__func__", func)
    return list(_overloads.get((plain.__module__, plain.__qualname__), {}).values())


def clear_overloads() -> None:
    _overloads.clear()
