"""Functions that choose an implementation by the class of their first argument."""

from _types import MappingProxyType, MethodType, _class_table
from abc import get_cache_token

import _lazy

from . import update_wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "functools"


def _rank(cls: type, candidate: type) -> tuple[int, int]:
    """Say how near a superclass is. A virtual one comes right after the last real one that it also covers."""
    mro = cls.__mro__
    if candidate in mro:
        return mro.index(candidate), 0
    covered = [at for at, base in enumerate(mro[:-1]) if issubclass(base, candidate)] or [0]
    # Of the classes that bring it in themselves, rather than by inheritance, the nearest decides.
    for at in covered:
        if not any(base is not object and issubclass(base, candidate) for base in mro[at].__bases__):
            # The abstract bases that this class names outright come before those it merely satisfies.
            named = [mro.index(base) for base in mro[at].__bases__ if hasattr(base, "__abstractmethods__")]
            return max([at, *named]), 1
    return covered[-1], 1


def _nearest(cls: type, registry: dict[type, Any]) -> type:
    matching = [other for other in registry if other in cls.__mro__ or issubclass(cls, other)]
    # A class that has a matching subclass is never the nearest.
    specific = [
        other for other in matching
        if not any(sub is not other and (other in sub.__mro__ or other not in cls.__mro__ and sub is not object
                                         and issubclass(sub, other)) for sub in matching)
    ]
    best, *rivals = sorted(specific or matching, key=lambda other: _rank(cls, other))
    if rivals and best not in cls.__mro__ and _rank(cls, rivals[0]) == _rank(cls, best):
        return _settle(cls, best, rivals[0])
    return best


def _settle(cls: type, first: type, second: type) -> type:
    """Choose between two equally near virtual bases, which only a class that inherits from both can order."""
    for joint in first.__subclasses__():
        if second in joint.__mro__ and issubclass(cls, joint) and hasattr(joint, "__abstractmethods__"):
            if cls in joint._abc_virtual:  # type: ignore[attr-defined]
                return min(first, second, key=joint.__mro__.index)
    raise RuntimeError(f"Ambiguous dispatch: {first} or {second}")


def _classes_in(hint: Any) -> tuple[type, ...] | None:
    """Return the classes that a class or a union of classes stands for; None for anything else."""
    if isinstance(hint, type):
        return (hint,)
    from _typing import Union

    if isinstance(hint, Union) and all(isinstance(member, type) for member in hint.__args__):
        return hint.__args__
    return None


def _annotated_classes(func: Any) -> tuple[type, ...]:
    if getattr(func, "__annotate__", None) is None and not getattr(func, "__annotations__", None):
        raise TypeError(
            f"Invalid first argument to `register()`: {func!r}. "
            "Use either `@register(some_class)` or plain `@register` on an annotated function."
        )
    from annotationlib import Format, ForwardRef
    from typing import get_type_hints

    name, hint = next(iter(get_type_hints(func, format=Format.FORWARDREF).items()))
    if classes := _classes_in(hint):
        return classes
    if isinstance(hint, ForwardRef):
        problem = "is an unresolved forward reference"
    else:
        problem = "not all arguments are classes" if type(hint).__name__ == "Union" else "is not a class"
    raise TypeError(f"Invalid annotation for {name!r}. {hint!r} {problem}.")


def singledispatch(func: Any) -> Any:
    """Make func the default of a generic function; `register` adds implementations for other classes."""
    registry: dict[type, Any] = {object: func}
    chosen: dict[type, Any] = _class_table()
    token: object = None  # set once an abstract class is registered, whose virtual subclasses may change

    def dispatch(cls: type) -> Any:
        nonlocal token
        if token is not None and token != get_cache_token():
            token = get_cache_token()
            chosen.clear()
        if cls not in chosen:
            chosen[cls] = registry[cls if cls in registry else _nearest(cls, registry)]
        return chosen[cls]

    def register(cls: Any, func: Any = None) -> Any:
        nonlocal token
        classes = _classes_in(cls)
        if classes is None:
            if func is not None:
                raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
            classes, func = _annotated_classes(cls), cls
        elif func is None:
            return lambda func: register(cls, func)
        for each in classes:
            registry[each] = func
            if hasattr(each, "__abstractmethods__"):
                token = get_cache_token()
        chosen.clear()
        return func

    def generic(*args: Any, **kwargs: Any) -> Any:
        if not args:
            name = getattr(func, "__name__", "singledispatch function")
            raise TypeError(f"{name} requires at least 1 positional argument")
        return dispatch(args[0].__class__)(*args, **kwargs)

    update_wrapper(generic, func)
    vars(generic).update(
        register=register, dispatch=dispatch, registry=MappingProxyType(registry), _clear_cache=chosen.clear
    )
    return generic


def _label(func: object) -> Any:
    return getattr(func, "__qualname__", None) or getattr(func, "__name__", "?")


class singledispatchmethod:
    """A method that dispatches on its first argument after self or cls."""

    __class_getitem__ = _lazy.class_getitem

    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func = func
        self.dispatcher = singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        return self.dispatcher.register(cls, method)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __get__(self, obj: object, cls: type | None = None) -> _BoundDispatcher:
        return _BoundDispatcher(self, obj, cls)

    def __repr__(self) -> str:
        return f"<single dispatch method descriptor {_label(self.func)}>"


class _BoundDispatcher:
    def __init__(self, method: singledispatchmethod, receiver: object, owner: type | None) -> None:
        self._method, self._receiver, self._owner = method, receiver, owner
        self.__doc__ = method.func.__doc__
        self.__module__ = getattr(method.func, "__module__", __name__)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not args:
            name = getattr(self._method.func, "__name__", "singledispatchmethod method")
            raise TypeError(f"{name} requires at least 1 positional argument")
        chosen = self._method.dispatcher.dispatch(args[0].__class__)
        if hasattr(chosen, "__get__") and type(chosen) is not MethodType:
            chosen = chosen.__get__(self._receiver, self._owner)
        return chosen(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if name == "register":
            return self._method.register
        if name == "__wrapped__":
            return self._method.func
        if name in ("__name__", "__qualname__", "__isabstractmethod__", "__annotations__", "__type_params__"):
            return getattr(self._method.func, name)
        raise AttributeError(name)

    def __repr__(self) -> str:
        name = _label(self._method.func)
        if self._receiver is None:
            return f"<single dispatch method {name}>"
        return f"<bound single dispatch method {name} of {self._receiver!r}>"
