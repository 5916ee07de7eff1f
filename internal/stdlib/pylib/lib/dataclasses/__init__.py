"""Classes whose special methods are written from their annotated fields."""

import sys
from _types import MappingProxyType, MemberDescriptorType

import _lazy

from _thread import get_ident

from _settings import in_progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "KW_ONLY", "MISSING", "Field", "FrozenInstanceError", "InitVar", "asdict", "astuple", "dataclass", "field",
    "fields", "is_dataclass", "make_dataclass", "replace",
]


class FrozenInstanceError(AttributeError):
    """An attempt to change an instance of a frozen dataclass."""


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
# Packages that read fields use CPython's names for these.

class _FIELD_BASE(str):
    """A kind of field. Packages know the kinds by their attribute name."""

    name = property(str.__str__)


_FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR = map(_FIELD_BASE, ("_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"))
_FIELDS, _PARAMS, _POST_INIT_NAME = "__dataclass_fields__", "__dataclass_params__", "__post_init__"
_NO_METADATA = MappingProxyType({})
_showing = in_progress()  # has the fields whose repr is being made


class InitVar:
    """The annotation of an argument that goes to __post_init__ and is not stored."""

    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    """The description of one field. Make one with field()."""

    __class_getitem__ = _lazy.class_getitem

    def __init__(
        self, default: Any, default_factory: Any, init: bool, repr: bool, hash: bool | None, compare: bool,
        metadata: Any, kw_only: Any, doc: str | None,
    ) -> None:
        self.name: Any = None
        self.type: Any = None
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata = _NO_METADATA if metadata is None else MappingProxyType(metadata)
        self.kw_only, self.doc = kw_only, doc
        self._field_type: str | None = None  # _FIELD, _FIELD_INITVAR or _FIELD_CLASSVAR

    def __repr__(self) -> str:
        mark = id(self), get_ident()
        if mark in _showing:
            return "..."
        _showing.add(mark)
        try:
            shown = [f"{name}={value!r}," for name, value in vars(self).items() if name != "_field_type"]
        finally:
            _showing.discard(mark)
        return f"Field({''.join(shown)}_field_type={self._field_type})"

    def __set_name__(self, owner: Any, name: str) -> None:
        if hasattr(type(self.default), "__set_name__"):
            self.default.__set_name__(owner, name)


def field(
    *, default: Any = MISSING, default_factory: Any = MISSING, init: bool = True, repr: bool = True,
    hash: bool | None = None, compare: bool = True, metadata: Any = None, kw_only: Any = MISSING,
    doc: str | None = None,
) -> Any:
    """Describe a field that needs more than a default."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only, doc)


class _DataclassParams:
    def __init__(self, **options: bool) -> None:
        vars(self).update(options)

    def __repr__(self) -> str:
        return f"_DataclassParams({','.join([f'{name}={value!r}' for name, value in vars(self).items()])})"


def dataclass(
    cls: Any = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False,
    unsafe_hash: bool = False, frozen: bool = False, match_args: bool = True, kw_only: bool = False,
    slots: bool = False, weakref_slot: bool = False,
) -> Any:
    """Add __init__, __repr__, __eq__ and other methods to a class, going by its annotations."""
    options = _DataclassParams(
        init=init, repr=repr, eq=eq, order=order, unsafe_hash=unsafe_hash, frozen=frozen, match_args=match_args,
        kw_only=kw_only, slots=slots, weakref_slot=weakref_slot,
    )
    return (lambda cls: _build(cls, options)) if cls is None else _build(cls, options)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """Return the fields of a dataclass, without its ClassVars and InitVars."""
    described = getattr(class_or_instance, "__dataclass_fields__", None)
    if described is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([f for f in described.values() if f._field_type == _FIELD])


def _is_dataclass_instance(obj: object) -> bool:
    return hasattr(type(obj), _FIELDS)


def is_dataclass(obj: object) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def replace(obj: Any, /, **changes: Any) -> Any:
    """Return a new instance with the given fields changed."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("replace() should be called on dataclass instances")
    for name, f in obj.__dataclass_fields__.items():
        if name in changes:
            if not f.init:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif f.init and f._field_type != _FIELD_CLASSVAR:
            if f._field_type == _FIELD_INITVAR and f.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return obj.__class__(**changes)


def _annotations(cls: type) -> dict[str, Any]:
    try:
        return cls.__annotations__
    except Exception:
        from annotationlib import Format, get_annotations

        return get_annotations(cls, format=Format.FORWARDREF)


def _role(cls: type, hint: Any) -> str:
    """Say what an annotation declares. Of one kept as text, only the name before any bracket is looked up."""
    if type(hint) is type:
        return _FIELD_INITVAR if hint is InitVar else _FIELD
    if isinstance(hint, str):
        path, hint = hint.partition("[")[0].split("."), sys.modules.get(cls.__module__)
        for name in path:
            hint = getattr(hint, name.strip(), None)
    if hint is KW_ONLY:
        return "KW_ONLY"
    if hint is InitVar or type(hint) is InitVar:
        return _FIELD_INITVAR
    if type(hint).__module__ == "typing" and getattr(hint, "__name__", None) == "ClassVar":
        return _FIELD_CLASSVAR
    return _FIELD


def _declare(cls: type, name: str, hint: Any, role: str, kw_only: bool) -> Field:
    default = getattr(cls, name, MISSING)
    if isinstance(default, Field):
        f = default
        if f.default is not MISSING:
            setattr(cls, name, f.default)
        elif name in cls.__dict__:
            delattr(cls, name)
    else:
        f = field(default=MISSING if isinstance(default, MemberDescriptorType) else default)
    f.name, f.type, f._field_type = name, hint, role
    if role != _FIELD and f.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if role == _FIELD and type(f.default).__hash__ is None:
        raise ValueError(f"mutable default {type(f.default)} for field {name} is not allowed: use default_factory")
    if role == _FIELD_CLASSVAR:
        if f.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    elif f.kw_only is MISSING:
        f.kw_only = kw_only
    return f


def _collect(cls: type, options: Any) -> dict[str, Field]:
    """Return the fields of a class's bases, followed by its own."""
    described: dict[str, Field] = {}
    frozen_bases = set()
    for base in cls.__mro__[:0:-1]:
        if hasattr(base, "__dataclass_fields__"):
            described |= base.__dataclass_fields__
            frozen_bases.add(bool(base.__dataclass_params__.frozen))  # type: ignore[attr-defined]
    if options.frozen and False in frozen_bases:
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    if not options.frozen and True in frozen_bases:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    hints, after_marker = _annotations(cls), False
    for name, hint in hints.items():
        role = _role(cls, hint)
        if role != "KW_ONLY":
            described[name] = _declare(cls, name, hint, role, after_marker or options.kw_only)
        elif after_marker:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            after_marker = True
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return described


def _build(cls: Any, options: Any) -> Any:
    from ._methods import add_methods

    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    if options.weakref_slot and not options.slots:
        raise TypeError("weakref_slot is True but slots is False")
    cls.__dataclass_fields__ = _collect(cls, options)
    cls.__dataclass_params__ = options
    if options.slots:
        from ._slots import with_slots

        cls = with_slots(cls, options)
    add_methods(cls, options)
    if getattr(cls, "__abstractmethods__", None):
        from abc import update_abstractmethods

        update_abstractmethods(cls)
    return cls


__getattr__, __dir__ = _lazy.parts(globals(), {"dataclasses._convert": "asdict astuple make_dataclass"})
