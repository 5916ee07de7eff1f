"""The classes of mocks.

Mocks form a tree: each child hangs from its parent by an attribute's name, or by "()" if it is the return value.
Every mock has a class of its own, which holds its special methods. All its other state is in its __dict__.
"""

import inspect
import sys

from . import _magic, _specs
from ._calls import DEFAULT, _Call, _CallList, join_path
from ._checks import AwaitChecks, CallChecks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"

_DELETED: Any = object()
_RECORDS = frozenset("""return_value side_effect called call_count call_args call_args_list mock_calls method_calls
    await_count await_args await_args_list""".split())
_MISSPELT_ASSERTS = ("assert", "assret", "asert", "aseert", "assrt")
_BARE_ASSERTS = frozenset([name.removeprefix("assert_") for name in vars(CallChecks) if name.startswith("assert_")])


class InvalidSpecError(Exception):
    """A mock was given where a real object is needed."""


def _is_instance_mock(obj: object) -> bool:
    return issubclass(type(obj), NonCallableMock)  # isinstance would believe __class__


def as_mock(obj: Any) -> Any:
    """Return the mock that obj is, or that it fronts as an autospecced function; else None."""
    if type(obj) is type(as_mock):
        obj = getattr(obj, "mock", None)
    return obj if _is_instance_mock(obj) else None


def _is_exception(obj: object) -> bool:
    return isinstance(obj, BaseException) or isinstance(obj, type) and issubclass(obj, BaseException)


def _as_effect(value: Any) -> Any:
    if value is None or _is_exception(value) or _specs.is_callable(value):
        return value
    try:
        return iter(value)
    except TypeError:
        return value


def _lineage(mock: Any) -> list[Any]:
    """List a mock and its ancestors, nearest first."""
    line = [mock]
    while (parent := line[-1]._mock_new_parent) is not None:
        line.append(parent)
    return line


def _adopt(parent: Any, value: Any, edge: str) -> bool:
    """Make value a child if it is a mock with no name and no parent, and say whether it was."""
    child = as_mock(value)
    if child is None or child._mock_name or child._mock_new_name or child is _lineage(parent)[-1]:
        return False
    vars(child).update(_mock_new_parent=parent, _mock_new_name=edge, _mock_name=None if edge == "()" else edge)
    return True


class _PresetMethod:
    """Stands in a mock's class for a special method until it is first used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, cls: Any) -> Any:
        owner, name = cls._mock_owner, self.name
        method = owner._get_child_mock(name=name, _new_name=name, _new_parent=owner)
        setattr(cls, name, method)
        owner._mock_children[name] = method
        _magic.set_default(owner, method, name)
        return method


_PRESETS = {name: _PresetMethod(name) for name in sorted(_magic.PRESET)}


class NonCallableMock(CallChecks):
    """A mock that cannot be called. Its attributes are mocks, made when first read."""

    _mock_presets: dict[str, Any] = {}
    _mock_new_parent: Any = None
    _mock_new_name = ""
    _mock_name: str | None = None
    _mock_wraps: Any = None
    _mock_spec: Any = None
    _mock_methods: list[str] | None = None  # the names that the spec allows
    _mock_makers: dict[str, Any] = {}  # for an autospec, a function that makes each child
    _mock_call_shape = False, False  # whether the spec stands for an instance, and whether it has a receiver
    _mock_checks_calls = _mock_sealed = _mock_unsafe = _spec_set = False
    _spec_class: Any = None

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if (spec := kwargs.get("spec_set")) is None:
            spec = args[0] if args else kwargs.get("spec")
        bases: tuple[type, ...] = (cls,)
        if spec is not None and not issubclass(cls, AsyncMockMixin) and not _is_instance_mock(spec):
            if _specs.is_async(spec) or inspect.isawaitable(spec):
                bases = AsyncMockMixin, cls
        own: Any = type(cls.__name__, bases, {"__doc__": cls.__doc__, "__module__": __name__, **cls._mock_presets})
        own._mock_owner = self = object.__new__(own)
        vars(self)["_mock_children"] = {}
        self._mock_forget()
        return self

    def __init__(
        self, /, spec: Any = None, wraps: Any = None, name: str | None = None, spec_set: Any = None, parent: Any = None,
        *, unsafe: bool = False, _new_name: str = "", _new_parent: Any = None, **kwargs: Any,
    ) -> None:
        vars(self).update(
            _mock_name=name, _mock_wraps=wraps, _mock_unsafe=unsafe, _mock_new_name=_new_name,
            _mock_new_parent=parent if _new_parent is None else _new_parent,
        )
        if spec is not None or spec_set is not None:
            NonCallableMock.mock_add_spec(self, spec if spec_set is None else spec_set, spec_set is not None)
        if kwargs:
            self.configure_mock(**kwargs)
        super().__init__()

    def _mock_forget(self) -> None:
        vars(self).update(
            called=False, call_count=0, call_args=None, call_args_list=_CallList(), mock_calls=_CallList(),
            method_calls=_CallList(),
        )

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        """Allow only the attributes of spec, an object or a list of names, to be read; with spec_set, also set."""
        if _is_instance_mock(spec):
            raise InvalidSpecError(f"Cannot spec a Mock object. [object={spec!r}]")
        names = None if spec is None else list(spec) if _specs.is_name_list(spec) else dir(spec)
        if _specs.is_name_list(spec):
            spec = None
        imitated = spec if spec is None or isinstance(spec, type) else type(spec)
        vars(self).update(_mock_spec=spec, _mock_methods=names, _spec_set=spec_set, _spec_class=imitated)
        vars(self).pop("_mock_signature", None)
        own = type(self)
        for name, preset in self._mock_presets.items():
            if names is not None and name not in names:
                self._mock_children.pop(name, None)
                if name in vars(own):
                    delattr(own, name)
            elif name not in vars(own):
                setattr(own, name, preset)

    @property
    def _spec_signature(self) -> Any:
        if "_mock_signature" not in vars(self):
            vars(self)["_mock_signature"] = _specs.signature_of(self._mock_spec, *self._mock_call_shape)
        return vars(self)["_mock_signature"]

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self) if self._spec_class is None else self._spec_class

    _mock_parent = property(lambda self: None if self._mock_new_name == "()" else self._mock_new_parent)

    @property
    def _mock_return_value(self) -> Any:
        return vars(self).get("return_value", DEFAULT)

    @property
    def return_value(self) -> Any:
        """What a call returns: by default a mock, the same each time."""
        if self._mock_return_value is DEFAULT and self._mock_wraps is None:
            vars(self)["return_value"] = self._get_child_mock(_new_parent=self, _new_name="()")
        return self._mock_return_value

    @return_value.setter
    def return_value(self, value: Any) -> None:
        vars(self)["return_value"] = value
        _adopt(self, value, "()")

    @property
    def side_effect(self) -> Any:
        """A function to call, an exception to raise, or an iterable of results and exceptions."""
        effect = vars(self)["side_effect"] = _as_effect(vars(self).get("side_effect"))
        return effect

    @side_effect.setter
    def side_effect(self, value: Any) -> None:
        vars(self)["side_effect"] = _as_effect(value)

    def configure_mock(self, /, **kwargs: Any) -> None:
        """Set attributes. A dotted name sets one of a child."""
        for path in sorted(kwargs, key=lambda path: path.count(".")):
            *steps, last = path.split(".")
            target = self
            for step in steps:
                target = getattr(target, step)
            setattr(target, last, kwargs[path])

    def attach_mock(self, mock: Any, attribute: str) -> None:
        """Make a mock a child of this one, whatever its name and parent were."""
        vars(as_mock(mock)).update(_mock_new_parent=None, _mock_name=None, _mock_new_name="")
        setattr(self, attribute, mock)

    def reset_mock(self, visited: Any = None, *, return_value: bool = False, side_effect: bool = False) -> None:
        """Forget the calls to this mock and its children and, if asked, what they were told to do."""
        visited = [] if visited is None else visited
        if id(self) in visited:
            return
        visited.append(id(self))
        self._mock_forget()
        if return_value and not _magic.is_special(self._mock_new_name):
            vars(self)["return_value"] = DEFAULT
        if side_effect:
            vars(self)["side_effect"] = None
        for child in list(self._mock_children.values()):
            if (mock := as_mock(child)) is not None:
                mock.reset_mock(visited, return_value=return_value, side_effect=side_effect)
        if _is_instance_mock(self._mock_return_value):
            self._mock_return_value.reset_mock(visited)

    def _extract_mock_name(self) -> str:
        *descendants, root = _lineage(self)
        path = root._mock_name or "mock"
        for mock in reversed(descendants):
            path = join_path(path, mock._mock_new_name)
        return path

    def __repr__(self) -> str:
        name = self._extract_mock_name()
        text = type(self).__name__ + ("" if name == "mock" else f" name={name!r}")
        if self._spec_class is not None:
            text += f" {'spec_set' if self._spec_set else 'spec'}={self._spec_class.__name__!r}"
        return f"<{text} id='{id(self)}'>"

    def __dir__(self) -> list[str]:
        if not sys.modules[__name__].FILTER_DIR:
            return list(object.__dir__(self))
        own = [name for name in (*dir(type(self)), *vars(self)) if name[0] != "_"]
        own += [name for name in vars(self) if _magic.is_special(name)] + [*_magic.SUPPORTED & vars(type(self)).keys()]
        children = [name for name, child in self._mock_children.items() if child is not _DELETED]
        return sorted({*own, *children, *(self._mock_methods or ())})

    def _get_child_mock(self, /, **kw: Any) -> Any:
        """Make an attribute or the return value. A subclass may override this to choose the class."""
        name = kw.get("_new_name", "")
        if self._mock_sealed:
            raise AttributeError(join_path(self._extract_mock_name(), name))
        cls: Any = type(self).__bases__[-1]
        if self._mock_spec is not None and _specs.has_async_method(self._mock_spec, name):
            cls = AsyncMock
        elif name in _magic.AWAITED:
            cls = AsyncMock
        elif isinstance(self, AsyncMockMixin):
            cls = MagicMock if name in _magic.PRESET or name in (self._mock_methods or ()) else AsyncMock
        elif not issubclass(cls, CallableMixin):
            cls = MagicMock if issubclass(cls, MagicMixin) else Mock
        return cls(**kw)

    def _mock_child(self, name: str) -> Any:
        """Return the child mock of that name, if there is one or the autospec has one."""
        return as_mock(getattr(self, name, None) if name in self._mock_makers else self._mock_children.get(name))

    def __getattr__(self, name: str) -> Any:
        if name == "_mock_children":  # a copy that is not filled in yet
            raise AttributeError(name)
        allowed = self._mock_methods
        if allowed is not None and (name not in allowed or name in _magic.SUPPORTED):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if allowed is None and _magic.is_special(name):
            raise AttributeError(name)
        if allowed is None and not self._mock_unsafe and (name.startswith(_MISSPELT_ASSERTS) or name in _BARE_ASSERTS):
            raise AttributeError(
                f"{name!r} is not a valid assertion. Use a spec for the mock if {name!r} is meant to be an attribute."
            )
        children = self._mock_children
        if name not in children:
            if name in self._mock_makers:
                child = self._mock_makers[name]()
                if self._mock_sealed:
                    seal(as_mock(child))
            else:
                wrapped = None if self._mock_wraps is None else getattr(self._mock_wraps, name)
                child = self._get_child_mock(name=name, wraps=wrapped, _new_name=name, _new_parent=self)
            children.setdefault(name, child)  # another thread may have come first
        if children[name] is _DELETED:
            raise AttributeError(name)
        return children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _RECORDS or name.startswith(("_mock_", "_spec_")):
            return object.__setattr__(self, name, value)
        if self._mock_methods is not None and name not in self._mock_methods and name not in vars(self):
            if self._spec_set or name in _magic.SUPPORTED:
                raise AttributeError(f"Mock object has no attribute '{name}'")
        if name in _magic.FORBIDDEN:
            raise AttributeError(f"Attempting to set unsupported magic method {name!r}.")
        if name == "__class__":
            return object.__setattr__(self, "_spec_class", value)
        if self._mock_sealed and not hasattr(self, name):
            raise AttributeError(f"Cannot set {self._extract_mock_name()}.{name}")
        if name in _magic.SUPPORTED:
            return self._mock_set_special(name, value)
        if _adopt(self, value, name):
            self._mock_children[name] = value
        elif self._mock_children.get(name) is _DELETED:
            del self._mock_children[name]
        if issubclass(type(value), PropertyMock):  # attaching one must not set off the same one in the class
            return vars(self).update({name: value})
        return object.__setattr__(self, name, value)

    def _mock_set_special(self, name: str, value: Any) -> None:
        if _is_instance_mock(value):
            _adopt(self, value, name)
            self._mock_children[name] = value
            setattr(type(self), name, value)
        else:
            self._mock_children.pop(name, None)
            setattr(type(self), name, lambda self, /, *args, **kwargs: value(self, *args, **kwargs))

    def __delattr__(self, name: str) -> None:
        if name in _magic.SUPPORTED and name in vars(type(self)):
            delattr(type(self), name)
        elif name in vars(self):
            del vars(self)[name]
        elif self._mock_children.get(name) is _DELETED:
            raise AttributeError(name)
        self._mock_children[name] = _DELETED


class CallableMixin:
    """Records calls, and answers them."""

    def __init__(
        self, /, spec: Any = None, side_effect: Any = None, return_value: Any = DEFAULT, wraps: Any = None,
        name: str | None = None, spec_set: Any = None, **kwargs: Any,
    ) -> None:
        vars(self).update(return_value=return_value, side_effect=_as_effect(side_effect))
        base: Any = super()
        base.__init__(spec, wraps, name, spec_set, **kwargs)

    def __call__(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if self._mock_checks_calls and self._spec_signature is not None:
            self._spec_signature.bind(*args, **kwargs)
        self._mock_record(args, kwargs)
        return self._mock_call(*args, **kwargs)

    def _mock_record(self: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        record = _Call((args, kwargs), two=True)
        vars(self).update(called=True, call_count=self.call_count + 1, call_args=record)
        self.call_args_list.append(record)
        path, by_attributes = "", True
        for mock in _lineage(self):
            record = _Call((path, args, kwargs))
            mock.mock_calls.append(record)
            if path and by_attributes:
                mock.method_calls.append(record)
            edge = mock._mock_new_name
            by_attributes = by_attributes and edge != "()" and not _magic.is_special(edge)
            path = join_path(edge, path)

    def _mock_responder(self: Any, exhausted: type[BaseException]) -> tuple[Any, Any]:
        """Return the function that the side effect asks to have called, or else None and the result it gives."""
        effect = self.side_effect
        if effect is None:
            return None, DEFAULT
        if not _is_exception(effect):
            if _specs.is_callable(effect):
                return effect, DEFAULT
            effect = next(effect, exhausted)
        if _is_exception(effect):
            raise effect
        return None, effect

    def _mock_call(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        function, result = self._mock_responder(StopIteration)
        if function is not None:
            result = function(*args, **kwargs)
        if result is DEFAULT and (result := self.return_value) is DEFAULT and self._mock_wraps is not None:
            return self._mock_wraps(*args, **kwargs)
        return result


class MagicMixin:
    """Has most special methods from the start."""

    _mock_presets = _PRESETS


async def _awaited_call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    result = function(*args, **kwargs)
    return await result if inspect.iscoroutinefunction(function) else result


async def _model(*args: object, **kwargs: object) -> None:
    """Lends its code to asynchronous mocks, so that inspect takes them for coroutine functions."""


class AsyncMockMixin(AwaitChecks):
    """Answers a call with a coroutine, and records when that is awaited."""

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        vars(self).update(
            __code__=_model.__code__, __name__="AsyncMock", __defaults__=(), __kwdefaults__={}, __annotations__=None
        )
        super().__init__(*args, **kwargs)

    def _mock_forget(self) -> None:
        NonCallableMock._mock_forget(self)  # type: ignore[arg-type]
        vars(self).update(await_count=0, await_args=None, await_args_list=_CallList())

    async def _mock_call(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        record = _Call((args, kwargs), two=True)
        vars(self).update(await_count=self.await_count + 1, await_args=record)
        self.await_args_list.append(record)
        function, result = self._mock_responder(StopAsyncIteration)
        if function is not None:
            result = await _awaited_call(function, args, kwargs)
        if result is DEFAULT and (result := self.return_value) is DEFAULT and self._mock_wraps is not None:
            return await _awaited_call(self._mock_wraps, args, kwargs)
        return result


class Mock(CallableMixin, NonCallableMock):
    """An object that has any attribute, takes any call, and remembers them."""


class NonCallableMagicMock(MagicMixin, NonCallableMock):
    """A MagicMock that cannot be called."""


class MagicMock(MagicMixin, Mock):
    """A Mock with most special methods."""


class AsyncMock(AsyncMockMixin, MagicMixin, Mock):
    """A MagicMock whose calls are awaited."""


class PropertyMock(Mock):
    """A mock to put in a class: reading the attribute calls it, and setting it calls it with the value."""

    def _get_child_mock(self, /, **kw: Any) -> Any:
        return MagicMock(**kw)

    def __get__(self, obj: object, obj_type: object = None) -> Any:
        return self()

    def __set__(self, obj: object, val: object) -> None:
        self(val)


def seal(mock: Any) -> None:
    """Stop a mock and its children from making further attributes."""
    mock._mock_sealed = True
    for child in (*mock._mock_children.values(), mock._mock_return_value):
        if _is_instance_mock(child) and child._mock_new_parent is mock:
            seal(child)
