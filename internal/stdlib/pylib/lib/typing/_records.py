"""NamedTuple and TypedDict: record types declared by annotations."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"

_TUPLE_RESERVED = "__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict".split()


def _declared(namespace: dict[str, Any], format: int = 3) -> dict[str, Any]:
    """Return the annotations of a class body, by default with unknown names as forward references."""
    if "__annotations__" in namespace:
        return namespace["__annotations__"]
    annotate = namespace.get("__annotate__") or namespace.get("__annotate_func__")
    if annotate is None:
        return {}
    if format != 4:
        try:
            return annotate(1)
        except Exception:
            if format != 3:
                raise
    from annotationlib import Format, call_annotate_function

    return call_annotate_function(annotate, Format(format))


def _hints(namespace: dict[str, Any], format: int, module: str | None = None) -> dict[str, Any]:
    """Return the annotations of a class body in a format, with None and strings read as types."""
    hints = dict(_declared(namespace, format))
    for name, hint in hints.items():
        if format == 4:
            from annotationlib import type_repr

            hints[name] = hint if isinstance(hint, str) else type_repr(hint)
        elif hint is None:
            hints[name] = type(None)
        elif isinstance(hint, str):
            from annotationlib import ForwardRef

            hints[name] = ForwardRef(hint, module=module)
    return hints


def _is_generic(base: type) -> bool:
    return base.__module__ == "typing" and base.__name__ == "Generic"


def _tuple_class(name: str, namespace: dict[str, Any], fields: list[str], defaults: list[Any]) -> Any:
    from collections import namedtuple

    def annotate(format: int) -> dict[str, Any]:
        return _hints(namespace, format)

    make: Any = namedtuple
    cls = make(name, fields, defaults=defaults, module=namespace["__module__"])
    cls.__annotate__ = cls.__new__.__annotate__ = annotate
    return cls


class NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        generic = [base for base in bases if base is not _NamedTuple]
        if not all(map(_is_generic, generic)):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in namespace:
            raise TypeError("uses of super() and __class__ are unsupported in methods of NamedTuple subclasses")
        fields = list(_declared(namespace))
        optional: list[str] = []
        for field in fields:
            if field in namespace:
                optional.append(field)
            elif optional:
                raise TypeError(
                    f"Non-default namedtuple field {field} cannot follow default "
                    f"field{'s' if len(optional) > 1 else ''} {', '.join(optional)}"
                )
        for key in _TUPLE_RESERVED:
            if key in namespace:
                raise AttributeError("Cannot overwrite NamedTuple attribute " + key)
        plain = _tuple_class(name, namespace, fields, [namespace[field] for field in optional])
        body = {key: value for key, value in namespace.items() if key not in fields and key != "__annotations__"}
        body = {**vars(plain), **body}
        if generic:
            body.setdefault("__class_getitem__", vars(generic[0])["__class_getitem__"])
        cls: Any = type(name, tuple([tuple if base is _NamedTuple else base for base in bases]), body)
        cls.__annotate__ = plain.__annotate__
        return cls


def NamedTuple(typename: str, fields: Any = (), /, **kwargs: Any) -> Any:
    """A named tuple with typed fields: subclass this, or call it with a list of (name, type)."""
    if fields and kwargs:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    pairs = list(fields or kwargs.items())
    namespace = {"__annotations__": dict(pairs), "__module__": sys._getframemodulename(1)}
    cls = _tuple_class(typename, namespace, [name for name, _ in pairs], [])
    cls.__orig_bases__ = (NamedTuple,)
    return cls


def _qualifiers(hint: Any) -> list[str]:
    """Return the names of the forms wrapped around a TypedDict item's type."""
    names = []
    while hasattr(hint, "copy_with") and hint.__name__ in ("Annotated", "NotRequired", "ReadOnly", "Required"):
        names.append(hint.__name__)
        hint = hint.__args__[0]
    return names


class _TypedDictMeta(type):
    def __new__(mcls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], total: bool = True) -> Any:
        generic = [base for base in bases if _is_generic(base)]
        parents = [base for base in bases if base is not _TypedDict and base not in generic]
        if not all(map(is_typeddict, parents)):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        generic = generic or [base for parent in parents for base in parent.__bases__ if _is_generic(base)]
        required: dict[str, bool] = {}
        readonly: dict[str, bool] = {}
        for parent in parents:
            for key in parent.__required_keys__ | parent.__optional_keys__:
                required[key], readonly[key] = key in parent.__required_keys__, key in parent.__readonly_keys__
        for key, hint in _declared(namespace).items():
            forms = _qualifiers(hint)
            if "ReadOnly" in forms and readonly.get(key) is False:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            required[key] = "Required" in forms or bool(total) and "NotRequired" not in forms
            readonly[key] = "ReadOnly" in forms

        def annotate(format: int) -> dict[str, Any]:
            hints: dict[str, Any] = {}
            for parent in parents:
                hints |= parent.__annotate__(format)
            return hints | _hints(namespace, format, namespace.get("__module__"))

        body = {key: value for key, value in namespace.items() if key != "__annotations__"}
        body.setdefault("__orig_bases__", bases)
        body["__total__"] = total
        body["__required_keys__"] = frozenset([key for key in required if required[key]])
        body["__optional_keys__"] = frozenset([key for key in required if not required[key]])
        body["__readonly_keys__"] = frozenset([key for key in readonly if readonly[key]])
        body["__mutable_keys__"] = frozenset([key for key in readonly if not readonly[key]])
        cls: Any = super().__new__(mcls, name, (*generic[:1], dict), body)
        cls.__annotate__ = annotate
        return cls

    def __init__(cls, *args: object, **kwargs: object) -> None:
        pass

    def __call__(cls, /, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return dict(*args, **kwargs)

    def __subclasscheck__(cls, other: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def TypedDict(typename: str, fields: Any = None, /, *, total: bool = True) -> Any:
    """A dict with typed keys: subclass this, or call it with a dict of types."""
    namespace = {"__annotations__": dict(fields or ()), "__module__": sys._getframemodulename(1)}
    return _TypedDictMeta(typename, (), namespace | {"__orig_bases__": (TypedDict,)}, total)


def is_typeddict(tp: object) -> bool:
    return isinstance(tp, _TypedDictMeta)


_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})
_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})
vars(NamedTuple)["__mro_entries__"] = lambda bases: (_NamedTuple,)
vars(TypedDict)["__mro_entries__"] = lambda bases: (_TypedDict,)
