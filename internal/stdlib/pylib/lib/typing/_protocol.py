"""Protocols: classes that are matched by their members."""

import sys
from abc import ABCMeta

from _typing.generic import Generic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_ALLOWED_BASES = {
    "builtins": "object",
    "typing": "Generic",
    "collections.abc": """AsyncIterable AsyncIterator Awaitable Buffer Callable Collection Container Hashable
        Iterable Iterator Reversible Sized""",
    "contextlib": "AbstractAsyncContextManager AbstractContextManager",
    "io": "Reader Writer",
    "os": "PathLike",
}
_NOT_MEMBERS = frozenset("""__abstractmethods__ __annotate__ __annotate_func__ __annotations__ __annotations_cache__
    __class_getitem__ __classcell__ __dict__ __doc__ __final__ __firstlineno__ __init__ __match_args__ __module__
    __new__ __orig_bases__ __orig_class__ __parameters__ __qualname__ __slots__ __static_attributes__
    __subclasshook__ __type_params__ __weakref__ _is_protocol _is_runtime_protocol _protocol_members""".split())
_MISSING = object()


def _annotated_names(cls: type) -> Any:
    try:
        return getattr(cls, "__annotations__", ())
    except Exception:
        from annotationlib import Format, get_annotations

        return get_annotations(cls, format=Format.FORWARDREF)


def _members(cls: Any) -> frozenset[str]:
    """Return a protocol's members. Finding them evaluates annotations, so it waits for the first need."""
    if "_protocol_members" not in vars(cls):
        names: set[str] = set()
        for base in cls.__mro__:
            if base not in (Protocol, Generic, object):
                names.update(vars(base), _annotated_names(base))
        cls._protocol_members = frozenset([n for n in names - _NOT_MEMBERS if not n.startswith("_abc_")])
    return cls._protocol_members


def _lookup(cls: type, name: str) -> object:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return _MISSING


def _satisfies(protocol: type, name: str, value: object) -> bool:
    return value is not _MISSING and (value is not None or not callable(getattr(protocol, name, None)))


def _require_runtime(cls: Any) -> None:
    if not cls._is_runtime_protocol:
        raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")


def _structural_hook(cls: Any, other: type) -> Any:
    if is_protocol(cls) and cls._is_runtime_protocol:
        promised = _members(other) if is_protocol(other) else ()
        for name in _members(cls):
            if not (name in promised or _satisfies(cls, name, _lookup(other, name))):
                return NotImplemented
        return True
    return NotImplemented


class _ProtocolMeta(ABCMeta):
    _is_protocol: bool

    @property
    def __protocol_attrs__(cls) -> set[str]:
        return set(_members(cls))

    def __subclasscheck__(cls, other: type) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        if cls._is_protocol and isinstance(other, type) and not _asked_by_library():
            _require_runtime(cls)
            data = sorted(name for name in _members(cls) if not callable(getattr(cls, name, None)))
            if data and vars(cls)["__subclasshook__"].__func__ is _structural_hook:
                raise TypeError(
                    "Protocols with non-method members don't support issubclass(). "
                    f"Non-method members: {str(data)[1:-1]}."
                )
        return super().__subclasscheck__(other)

    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        if not cls._is_protocol:
            return super().__instancecheck__(instance)
        _require_runtime(cls)
        if super().__instancecheck__(instance):
            return True
        own = getattr(instance, "__dict__", {})
        for name in _members(cls):
            if not _satisfies(cls, name, own[name] if name in own else _lookup(type(instance), name)):
                return False
        return True


def _asked_by_library() -> bool:
    """abc and singledispatch ask about every subclass of a class, checkable or not, and must get an answer."""
    return sys._getframemodulename(2) in ("abc", "functools")


def _protocol_init(self: Any, /, *args: Any, **kwargs: Any) -> None:
    """Refuse to make an instance of a protocol; for any other class, be the next __init__ in line."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _protocol_init:
        inits = (vars(base).get("__init__", _protocol_init) for base in cls.__mro__)
        cls.__init__ = next(init for init in inits if init is not _protocol_init)
        cls.__init__(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of classes that describe members rather than ancestry."""

    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls._is_protocol = Protocol in cls.__bases__
        if "__subclasshook__" not in vars(cls):
            cls.__subclasshook__ = classmethod(_structural_hook)  # type: ignore
        if not cls._is_protocol:
            return
        for base in cls.__bases__:
            allowed = _ALLOWED_BASES.get(base.__module__, "").split()
            if not getattr(base, "_is_protocol", False) and base.__name__ not in allowed:
                raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        if cls.__init__ is object.__init__:
            cls.__init__ = _protocol_init  # type: ignore


def is_protocol(tp: object, /) -> bool:
    return isinstance(tp, _ProtocolMeta) and tp._is_protocol and tp is not Protocol


def runtime_checkable(cls: Any) -> Any:
    """Let isinstance and issubclass test for a protocol's members."""
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls


def get_protocol_members(tp: type, /) -> frozenset[str]:
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return _members(tp)


_get_protocol_attrs = _members
