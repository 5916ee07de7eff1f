"""What a mock learns from the object that it imitates."""

import inspect
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_name_list(spec: object) -> bool:
    return type(spec) in (list, tuple)


def is_async(obj: Any) -> bool:
    """Say whether calling obj, or what it wraps, gives something to await."""
    return inspect.iscoroutinefunction(obj.__func__ if type(obj) in (classmethod, staticmethod) else obj)


def has_async_method(spec: Any, name: str) -> bool:
    found = inspect.getattr_static(spec, name, None)
    try:
        return is_async(found) or is_async(inspect.unwrap(found))
    except ValueError:
        return False


def is_callable(spec: Any) -> bool:
    if type(spec) in (classmethod, staticmethod) or inspect.ismethod(spec):
        return is_callable(spec.__func__)
    return callable(spec)


def has_callable_instances(cls: Any) -> bool:
    return any(vars(base).get("__call__") is not None for base in cls.__mro__)


def signature_of(spec: Any, as_instance: bool = False, skip_first: bool = False) -> inspect.Signature | None:
    """Return the signature of a call to spec, or to an instance of it, or None if there is none."""
    if isinstance(spec, type):
        if as_instance and not has_callable_instances(spec):
            return None
        spec, skip_first = spec.__call__ if as_instance else spec.__init__, True  # type: ignore[misc]
    elif type(spec) in (classmethod, staticmethod):
        spec, skip_first = spec.__func__, type(spec) is classmethod
    try:
        from annotationlib import Format

        return inspect.signature(partial(spec, None) if skip_first else spec, annotation_format=Format.FORWARDREF)
    except (TypeError, ValueError):
        return None
