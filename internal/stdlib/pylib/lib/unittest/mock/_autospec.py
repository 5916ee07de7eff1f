"""Mocks that have the attributes and the signatures of a real object, to any depth."""

import inspect
from functools import partial

from . import _specs
from ._calls import DEFAULT
from ._magic import is_special
from ._mocks import AsyncMock, InvalidSpecError, MagicMock, NonCallableMagicMock, _is_instance_mock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


def refuse_misspellings(options: dict[str, Any]) -> None:
    for name in "autospect", "auto_spec", "set_spec":
        if name in options:
            raise RuntimeError(f"{name!r} might be a typo; use unsafe=True if this is intended")


def _is_function(obj: object) -> bool:
    return inspect.isfunction(obj) or inspect.ismethod(obj)


def _has_receiver(spec: Any, name: str) -> bool:
    """Say whether an attribute of a class is a function that instances would bind."""
    return isinstance(spec, type) and type(inspect.getattr_static(spec, name, None)) in (type(_front), type(list.pop))


def _front(mock: Any, original: Any) -> Any:
    """Return a real function, which a class binds as a method, that calls mock and shares its attributes."""

    def plain(*args: Any, **kwargs: Any) -> Any:
        return mock(*args, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return await mock(*args, **kwargs)

    function: Any = awaited if isinstance(mock, AsyncMock) else plain
    state = function.__dict__ = vars(mock)
    for name in "__name__", "__qualname__", "__doc__", "__module__":
        setattr(function, name, getattr(original, name, getattr(function, name)))
    for name in (*dir(type(mock)), *mock._mock_makers):
        if name.startswith("assert_") or name in ("reset_mock", "return_value", *mock._mock_makers):
            state[name] = getattr(mock, name)
    state.update(mock=mock, __signature__=mock._spec_signature)
    return function


def _field_types(cls: Any) -> dict[str, Any]:
    if not hasattr(cls, "__dataclass_fields__"):
        return {}
    from dataclasses import fields

    return {field.name: field.type for field in fields(cls)}


def _imitate(spec: Any, strict: bool, as_instance: bool, has_receiver: bool, options: dict[str, Any]) -> Any:
    if _is_instance_mock(spec):
        raise InvalidSpecError(f"Cannot autospec a Mock object. [object={spec!r}]")
    if _specs.is_name_list(spec):
        spec = type(spec)
    is_class = isinstance(spec, type)
    if inspect.isdatadescriptor(spec):  # the type of its value is unknown
        return MagicMock(**options)
    cls: Any = NonCallableMagicMock
    if _specs.has_callable_instances(spec) if is_class and as_instance else _specs.is_callable(spec):
        cls = AsyncMock if _specs.is_async(spec) else MagicMock
    mock = cls(**{"spec_set" if strict else "spec": spec}, **options)
    members = _field_types(spec) if is_class and as_instance else {}
    mock._mock_methods += members
    for name in dir(spec):
        if not is_special(name):
            try:
                members[name] = getattr(spec, name)
            except AttributeError:
                pass

    def child(name: str, member: Any) -> Any:
        link = {"name": name, "_new_name": name, "_new_parent": mock}
        if mock._mock_wraps is not None and hasattr(mock._mock_wraps, name):
            link["wraps"] = getattr(mock._mock_wraps, name)
        is_field = is_class and not hasattr(spec, name)
        return _imitate(member, strict, is_field, _has_receiver(spec, name), link)

    vars(mock).update(
        _mock_makers={name: partial(child, name, member) for name, member in members.items()},
        _mock_call_shape=(as_instance, has_receiver), _mock_checks_calls=True,
    )
    if callable(mock):
        type(mock).__signature__ = mock._spec_signature
    if is_class and not as_instance and mock._mock_return_value is DEFAULT:
        link = {"_new_name": "()", "_new_parent": mock, "wraps": options.get("wraps")}
        mock.return_value = _imitate(spec, strict, True, False, link)
    elif _is_function(spec):
        _ = mock.return_value  # made now, so that the method can be called once it is sealed
    return mock


def create_autospec(
    spec: Any, spec_set: bool = False, instance: bool = False, *, unsafe: bool = False, **kwargs: Any
) -> Any:
    """Return a mock of spec, or with instance=True of an instance of it. Calls must fit the real signatures."""
    if not unsafe:
        refuse_misspellings(kwargs)
    if instance and inspect.isroutine(spec) and _specs.is_async(spec):
        raise RuntimeError("Instance can not be True when create_autospec is mocking an async function")
    options = {name: kwargs.pop(name) for name in ("name", "wraps", "return_value") if name in kwargs}
    mock = _imitate(spec, spec_set, instance, False, options)
    mock.configure_mock(**kwargs)
    return _front(mock, spec) if _is_function(spec) else mock
