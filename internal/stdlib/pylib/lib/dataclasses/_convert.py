"""Turns dataclass instances into plain containers, and lists of fields into dataclasses."""

import sys

from . import dataclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "dataclasses"

_SCALARS = frozenset((type(None), bool, int, float, str, bytes))


def _convert(value: Any, record: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """Copy value deeply, with each dataclass instance replaced by record(its names and values)."""
    cls = type(value)
    if cls in _SCALARS:
        return value
    if cls is list:
        return [item if type(item) in _SCALARS else _convert(item, record) for item in value]
    if hasattr(cls, "__dataclass_fields__"):
        if record is dict:
            fields = {}
            for name, f in cls.__dataclass_fields__.items():
                if f._field_type == "_FIELD":
                    item = getattr(value, name)
                    fields[name] = item if type(item) in _SCALARS else _convert(item, record)
            return fields
        pairs = []
        for name, f in cls.__dataclass_fields__.items():
            if f._field_type == "_FIELD":
                item = getattr(value, name)
                pairs.append((name, item if type(item) in _SCALARS else _convert(item, record)))
        return record(pairs)
    if isinstance(value, (list, tuple)):
        items = [_convert(item, record) for item in value]
        return cls(*items) if hasattr(value, "_fields") else cls(items)
    if isinstance(value, dict):
        entries = {_convert(key, record): _convert(item, record) for key, item in value.items()}
        if hasattr(cls, "default_factory"):
            return cls(value.default_factory, entries)  # type: ignore[attr-defined]
        return entries if cls is dict else cls(entries)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: object, *, dict_factory: Any = dict) -> Any:
    """Return the fields of an instance as a dict, and so on for the instances inside it."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("asdict() should be called on dataclass instances")
    return _convert(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Any = tuple) -> Any:
    """Return the fields of an instance as a tuple, and so on for the instances inside it."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("astuple() should be called on dataclass instances")
    return _convert(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def make_dataclass(
    cls_name: str, fields: Any, *, bases: tuple[type, ...] = (), namespace: dict[str, Any] | None = None,
    init: bool = True, repr: bool = True, eq: bool = True, order: bool = False, unsafe_hash: bool = False,
    frozen: bool = False, match_args: bool = True, kw_only: bool = False, slots: bool = False,
    weakref_slot: bool = False, module: str | None = None, decorator: Any = dataclass,
) -> Any:
    """Make a dataclass whose fields are each given as name, (name, type) or (name, type, field)."""
    import keyword
    import types
    import typing

    hints: dict[str, Any] = {}
    body = {**(namespace or {}), "__annotations__": hints, "__module__": module or sys._getframemodulename(1)}
    for item in fields:
        if not isinstance(item, str) and len(item) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, hint, *default = (item, typing.Any) if isinstance(item, str) else item
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if keyword.iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[name] = hint
        if default:
            body[name] = default[0]
    return decorator(
        types.new_class(cls_name, bases, None, lambda empty: empty.update(body)), init=init, repr=repr, eq=eq,
        order=order, unsafe_hash=unsafe_hash, frozen=frozen, match_args=match_args, kw_only=kw_only, slots=slots,
        weakref_slot=weakref_slot,
    )
