"""Tools that define the members of a class."""

from _functools import Placeholder, own_attribute, partial, set_own_attribute

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "functools"

_ABSENT, _UNSURE = object(), object()
_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")


def _derived_ordering(name: str, root: str) -> Any:
    opposite = name[2] != root[2]
    accepts_equal = name[3] == "e"
    # Whether the root, negated if it points the other way, already gives the right answer for equal operands.
    right_for_equal = ((root[3] == "e") != opposite) == accepts_equal

    def compare(self: Any, other: object) -> Any:
        cls: Any = type(self)
        result = (cls.__lt__ if root == "__lt__" else getattr(cls, root))(self, other)
        if result is NotImplemented:
            return result
        if opposite:
            result = not result
        if right_for_equal:
            return result
        return (result or self == other) if accepts_equal else (result and self != other)

    compare.__name__ = compare.__qualname__ = name
    return compare


def total_ordering(cls: Any) -> Any:
    """Fill in the ordering methods that a class lacks from one that it has."""
    defined = [name for name in _ORDERINGS if getattr(cls, name, None) is not getattr(object, name, None)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS:
        if name not in defined:
            setattr(cls, name, _derived_ordering(name, defined[0]))
    return cls


class cached_property:
    """A property that is computed once and then kept in the instance's __dict__."""

    __class_getitem__ = _lazy.class_getitem

    def __init__(self, func: Any) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__, self.__module__ = func.__doc__, func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            raise TypeError(
                f"Cannot assign the same cached_property to two different names ({self.attrname!r} and {name!r})."
            )
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        name = self.attrname
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        # An instance that is asked for its __dict__ is slower from then on.
        if (value := own_attribute(instance, name, _ABSENT, _UNSURE)) is _ABSENT:
            set_own_attribute(instance, name, value := self.func(instance))
        if value is not _UNSURE:
            return value
        store = getattr(instance, "__dict__", None)
        if store is None:
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {name!r} property."
            )
        if name in store:
            return store[name]
        if not hasattr(store, "__setitem__"):
            raise TypeError(
                f"The '__dict__' attribute on {type(instance).__name__!r} instance "
                f"does not support item assignment for caching {name!r} property."
            )
        value = store[name] = self.func(instance)
        return value


def _filled(fixed: tuple[Any, ...], given: tuple[Any, ...]) -> tuple[Any, ...]:
    """Put the given arguments in the placeholders of the fixed ones, and the rest after them."""
    rest = iter(given)
    return (*[next(rest, arg) if arg is Placeholder else arg for arg in fixed], *rest)


class partialmethod:
    """A method with some of its arguments already supplied."""

    __class_getitem__ = _lazy.class_getitem

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"the first argument {func!r} must be a callable or a descriptor")
        if args and args[-1] is Placeholder:
            raise TypeError("trailing Placeholders are not allowed")
        if any(value is Placeholder for value in keywords.values()):
            raise TypeError("Placeholder cannot be passed as a keyword argument")
        if isinstance(func, partialmethod):
            func, args, keywords = func.func, _filled(func.args, args), func.keywords | keywords
        self.func: Any = func
        self.args: tuple[Any, ...] = args
        self.keywords: dict[str, Any] = keywords

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __repr__(self) -> str:
        parts = [repr(self.func), *map(repr, self.args), *[f"{k}={v!r}" for k, v in self.keywords.items()]]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(parts)})"

    def __get__(self, obj: object, cls: type | None = None) -> Any:
        bound = self.func.__get__(obj, cls) if hasattr(self.func, "__get__") else self.func
        if bound is not self.func:
            call = partial(bound, *self.args, **self.keywords)
            if hasattr(bound, "__self__"):
                call.__self__ = bound.__self__
            return call

        def method(receiver: object, /, *args: Any, **keywords: Any) -> Any:
            return partial(self.func, receiver, *self.args, **self.keywords)(*args, **keywords)

        vars(method).update(__isabstractmethod__=self.__isabstractmethod__, __partialmethod__=self)
        return method.__get__(obj, cls)
