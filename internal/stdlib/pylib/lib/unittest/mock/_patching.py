"""Replaces attributes and items for the length of a block, a function or a class's tests."""

import builtins
import inspect
from contextlib import ExitStack
from functools import partial, wraps

from . import _specs
from ._autospec import create_autospec, refuse_misspellings
from ._calls import DEFAULT
from ._mocks import AsyncMock, InvalidSpecError, MagicMock, NonCallableMagicMock, NonCallableMock, _is_instance_mock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "unittest.mock"

_started: list[_Patcher] = []
# Deleting one of these leaves a blank value, not the inherited one.
_RESET_BY_DELETION = ("__doc__", "__module__", "__defaults__", "__annotations__", "__kwdefaults__")


def _resolve(target: Any) -> Any:
    if type(target) is not str:
        return target
    from pkgutil import resolve_name

    return resolve_name(target)


def _around(function: Any, enter: Callable[[ExitStack, list[Any], dict[str, Any]], object]) -> Any:
    """Wrap a function, or a coroutine function, in what enter puts on the stack. It may add to the arguments."""

    def plain(*args: Any, **kwargs: Any) -> Any:
        with ExitStack() as stack:
            enter(stack, arguments := list(args), kwargs)
            return function(*arguments, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        with ExitStack() as stack:
            enter(stack, arguments := list(args), kwargs)
            return await function(*arguments, **kwargs)

    return wraps(function)(awaited if inspect.iscoroutinefunction(function) else plain)


class _Patcher:
    """What the kinds of patch share: each is a context manager, and so a decorator that can also be started."""

    def __call__(self: Any, func: Any) -> Any:
        if not isinstance(func, type):
            return self._decorate(func)
        for name in dir(func):
            if name.startswith(patch.TEST_PREFIX) and callable(method := getattr(func, name)):
                setattr(func, name, self.copy()._decorate(method))
        return func

    def copy(self) -> Any:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _undo=None)
        return twin

    def start(self: Any) -> Any:
        """Apply the patch until stop is called."""
        value = self.__enter__()
        _started.append(self)
        return value

    def stop(self: Any) -> Any:
        if self not in _started:
            return None
        _started.remove(self)
        return self.__exit__(None, None, None)


class _patch(_Patcher):
    attribute_name: str | None = None  # for patch.multiple: the keyword by which a decorated function gets the mock

    def __init__(
        self, getter: Callable[[], Any], attribute: str, new: Any, spec: Any, create: bool, spec_set: Any,
        autospec: Any, new_callable: Any, kwargs: dict[str, Any], *, unsafe: bool = False,
    ) -> None:
        for name, given in ("new", new is not DEFAULT), ("autospec", autospec is not None):
            if given and new_callable is not None:
                raise ValueError(f"Cannot use '{name}' and 'new_callable' together")
        if not unsafe:
            refuse_misspellings(kwargs)
        for name, value in ("spec", spec), ("spec_set", spec_set):
            if _is_instance_mock(value):
                text = f"Cannot spec attr {attribute!r} as the {name} has already been mocked out. [{name}={value!r}]"
                raise InvalidSpecError(text)
        self.getter, self.attribute, self.new, self.create = getter, attribute, new, create
        self.spec, self.spec_set, self.autospec = [None if s is False else s for s in (spec, spec_set, autospec)]
        self.new_callable, self.kwargs = new_callable, kwargs
        self.additional_patchers: list[_patch] = []
        self._undo: ExitStack | None = None

    is_started = property(lambda self: self._undo is not None)

    def copy(self) -> Any:
        twin = super().copy()
        twin.additional_patchers = [patcher.copy() for patcher in self.additional_patchers]
        return twin

    def _decorate(self, function: Any) -> Any:
        # Stacked decorators share one wrapper, whose list pytest reads to tell mocks from fixtures.
        if hasattr(function, "patchings"):
            function.patchings.append(self)
            return function

        def enter(stack: ExitStack, args: list[Any], kwargs: dict[str, Any]) -> None:
            for patcher in wrapper.patchings:
                made = stack.enter_context(patcher.copy())  # a copy, as the function may recurse
                if patcher.attribute_name is not None:
                    kwargs.update(made)
                elif patcher.new is DEFAULT:
                    args.append(made)

        wrapper = _around(function, enter)
        wrapper.patchings = [self]
        return wrapper

    def get_original(self) -> tuple[Any, bool]:
        """Return what is to be replaced, or DEFAULT if there is nothing, and whether it is the target's own."""
        target, name = self.getter(), self.attribute
        if inspect.ismodule(target) and not name.startswith("_") and hasattr(builtins, name):
            self.create = True
        if name in getattr(target, "__dict__", ()):
            return target.__dict__[name], True
        original = getattr(target, name, DEFAULT)
        if original is DEFAULT and not self.create:
            raise AttributeError(f"{target} does not have the attribute {name!r}")
        return original, False

    def _autospecced(self, original: Any) -> Any:
        if self.new is not DEFAULT:
            raise TypeError("autospec creates the mock for you. Can't specify autospec and new.")
        if original is DEFAULT:
            raise TypeError("Can't use 'autospec' with create=True")
        spec, target = original if self.autospec is True else self.autospec, self.target
        if _is_instance_mock(target) or _is_instance_mock(spec):
            culprit = "as the patch target has"
            if not _is_instance_mock(target):
                culprit = f"from target {getattr(target, '__name__', target)!r} as it has"
            raise InvalidSpecError(
                f"Cannot autospec attr {self.attribute!r} {culprit} already been mocked out. "
                f"[target={target!r}, attr={spec!r}]"
            )
        return create_autospec(spec, bool(self.spec_set), **{"name": self.attribute, "unsafe": True, **self.kwargs})

    def _mocked(self, original: Any) -> Any:
        spec = self.spec_set if self.spec is None else self.spec
        inherits = spec is not None and isinstance(original, type)
        if spec is not None and original is DEFAULT:
            raise TypeError("Can't use 'spec' with create=True")
        spec = original if spec is True else spec
        options = {} if spec is None else {"spec" if self.spec_set is None else "spec_set": spec}
        cls: Any = MagicMock
        if self.new_callable is not None:
            cls = self.new_callable
        elif _specs.is_async(model := original if spec is None else spec) or inspect.isawaitable(model):
            cls = AsyncMock
        elif spec is not None and not ("__call__" in spec if _specs.is_name_list(spec) else _specs.is_callable(spec)):
            cls = NonCallableMagicMock
        named = {"name": self.attribute} if isinstance(cls, type) and issubclass(cls, NonCallableMock) else {}
        mock = cls(**options | named | self.kwargs)
        if inherits and _is_instance_mock(mock) and "return_value" not in self.kwargs:
            cls = cls if _specs.has_callable_instances(spec) else NonCallableMagicMock
            mock.return_value = cls(**options | self.kwargs | {"name": None})
        return mock

    def _replacement(self, original: Any) -> Any:
        if self.spec is not None and self.autospec is not None:
            raise TypeError("Can't specify spec and autospec")
        if (self.spec is not None or self.autospec is not None) and self.spec_set not in (True, None):
            raise TypeError("Can't provide explicit spec_set *and* spec or autospec")
        if self.autospec is not None:
            return self._autospecced(original)
        if self.new is DEFAULT:
            return self._mocked(original)
        if self.kwargs:
            raise TypeError("Can't pass kwargs to a mock we aren't creating")
        return self.new

    def _restore(self, target: Any, original: Any, was_own: bool) -> None:
        name = self.attribute
        if not was_own:
            delattr(target, name)
        if was_own or original is not DEFAULT and (name in _RESET_BY_DELETION or not hasattr(target, name)):
            setattr(target, name, original)

    def __enter__(self) -> Any:
        if self._undo is not None:
            raise RuntimeError("Patch is already started")
        self.target = self.getter()
        original, was_own = self.get_original()
        new = self._replacement(original)
        with ExitStack() as undo:
            setattr(self.target, self.attribute, new)
            undo.callback(self._restore, self.target, original, was_own)
            if self.attribute_name is not None:
                new = {self.attribute_name: new} if self.new is DEFAULT else {}
                for patcher in self.additional_patchers:
                    new |= undo.enter_context(patcher)
            self._undo = undo.pop_all()
        return new

    def __exit__(self, *exc_info: object) -> None:
        undo, self._undo = self._undo, None
        if undo is not None:
            undo.close()


def _refill(mapping: Any, clear: bool, items: dict[Any, Any]) -> None:
    """Change a mapping that may have no methods but the special ones."""
    if clear and hasattr(mapping, "clear"):
        mapping.clear()
    elif clear:
        for key in list(mapping):
            del mapping[key]
    for key, value in items.items():
        mapping[key] = value


class _patch_dict(_Patcher):
    """Sets items of a mapping, given itself or by dotted name, and afterwards puts back all that it had."""

    def __init__(self, in_dict: Any, values: Any = (), clear: bool = False, **kwargs: Any) -> None:
        self.in_dict, self.values, self.clear = in_dict, dict(values, **kwargs), clear
        self._undo: Any = None

    def _decorate(self, function: Any) -> Any:
        return _around(function, lambda stack, args, kwargs: stack.enter_context(self.copy()))

    def __enter__(self) -> Any:
        mapping = _resolve(self.in_dict)
        self._undo = mapping, True, {key: mapping[key] for key in mapping}
        _refill(mapping, self.clear, self.values)
        return mapping

    def __exit__(self, *exc_info: object) -> None:
        if self._undo is not None:
            _refill(*self._undo)


def _by_name(
    target: str, new: Any = DEFAULT, spec: Any = None, create: bool = False, spec_set: Any = None, autospec: Any = None,
    new_callable: Any = None, *, unsafe: bool = False, **kwargs: Any,
) -> _patch:
    """Replace the object with a dotted name by new, or by a mock that a decorated function gets as an argument."""
    if not isinstance(target, str) or "." not in target:
        raise TypeError(f"Need a valid target to patch. You supplied: {target!r}")
    owner, _, name = target.rpartition(".")
    getter = partial(_resolve, owner)
    return _patch(getter, name, new, spec, create, spec_set, autospec, new_callable, kwargs, unsafe=unsafe)


def _by_object(
    target: Any, attribute: str, new: Any = DEFAULT, spec: Any = None, create: bool = False, spec_set: Any = None,
    autospec: Any = None, new_callable: Any = None, *, unsafe: bool = False, **kwargs: Any,
) -> _patch:
    """Replace an attribute of an object."""
    if type(target) is str:
        raise TypeError(f"{target!r} must be the actual object to be patched, not a str")
    return _patch(lambda: target, attribute, new, spec, create, spec_set, autospec, new_callable, kwargs, unsafe=unsafe)


def _multiple(
    target: Any, spec: Any = None, create: bool = False, spec_set: Any = None, autospec: Any = None,
    new_callable: Any = None, **kwargs: Any,
) -> _patch:
    """Replace several attributes. Those given as DEFAULT get mocks, which are handed over by name."""
    if not kwargs:
        raise ValueError("Must supply at least one keyword argument with patch.multiple")
    patchers = []
    for name, new in kwargs.items():
        patchers.append(_patch(lambda: _resolve(target), name, new, spec, create, spec_set, autospec, new_callable, {}))
        patchers[-1].attribute_name = name
    patchers[0].additional_patchers = patchers[1:]
    return patchers[0]


def _stop_all() -> None:
    """Stop every patch that was started, last first."""
    for patcher in _started[::-1]:
        patcher.stop()


patch: Any = _by_name
patch.__name__ = patch.__qualname__ = "patch"
patch.object, patch.dict, patch.multiple, patch.stopall = _by_object, _patch_dict, _multiple, _stop_all
patch.TEST_PREFIX = "test"
