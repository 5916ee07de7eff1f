"""Writes the methods of a dataclass. Those that run often are compiled from source, all in one go."""

import sys
from operator import attrgetter

from . import MISSING, Field, FrozenInstanceError, fields, replace

from _thread import get_ident

from _settings import in_progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "dataclasses"

_ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


class _Factory:
    """The default of a parameter whose field has a default_factory."""

    def __repr__(self) -> str:
        return "<factory>"


_FACTORY = _Factory()


class _SignatureDoc:
    """The __doc__ of a dataclass that has none: its signature, worked out when asked for."""

    def __get__(self, instance: object, owner: type) -> str:
        from annotationlib import Format
        from inspect import signature

        try:
            return owner.__name__ + str(signature(owner, annotation_format=Format.FORWARDREF)).removesuffix(" -> None")
        except (TypeError, ValueError):
            return owner.__name__


def _init_source(cls: Any, options: Any, scope: dict[str, Any]) -> str:
    """Return the source of __init__, and put the values that it names in scope."""
    described: list[Field] = [f for f in cls.__dataclass_fields__.values() if f._field_type != "_FIELD_CLASSVAR"]
    this = "__dataclass_self__" if "self" in cls.__dataclass_fields__ else "self"
    positional, keyword, body = [this], [], []
    last_default = None
    for f in described:
        name, param, value = f.name, f.name, f.name if f.init else None
        given = f"__default_{name}__"
        if f.default_factory is not MISSING:
            scope[given], scope["__factory__"] = f.default_factory, _FACTORY
            param += "=__factory__"
            value = f"{given}() if {name} is __factory__ else {name}" if f.init else given + "()"
        elif f.default is not MISSING:
            scope[given] = f.default
            param += "=" + given
            if options.slots and not f.init:
                value = given
        if f.init and f.kw_only:
            keyword.append(param)
        elif f.init:
            if param != name:
                last_default = name
            elif last_default:
                raise TypeError(f"non-default argument {name!r} follows default argument {last_default!r}")
            positional.append(param)
        if value and f._field_type == "_FIELD":
            body.append(f"__store__({this}, {name!r}, {value})" if options.frozen else f"{this}.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        passed = [f.name for f in described if f._field_type == "_FIELD_INITVAR"]
        body.append(f"{this}.__post_init__({', '.join(passed)})")
    params = [*positional, "*", *keyword] if keyword else positional
    return f"def __init__({', '.join(params)}): {'; '.join(body) or 'pass'}"


def _init_annotate(cls: Any) -> Any:
    def __annotate__(format: int, /) -> dict[str, Any]:
        from annotationlib import get_annotations

        hints: dict[str, Any] = {}
        for base in reversed(cls.__mro__):
            if "__dataclass_fields__" in vars(base):
                hints |= get_annotations(base, format=format)  # type: ignore[call-overload]
        taken = [f for f in cls.__dataclass_fields__.values() if f.init and f._field_type != "_FIELD_CLASSVAR"]
        return {f.name: hints[f.name] for f in taken if f.name in hints} | {"return": "None" if format == 4 else None}

    return __annotate__


def _tuple_of(side: str, names: list[str]) -> str:
    return f"({''.join([f'{side}.{name},' for name in names])})"


def _comparison(name: str, test: str) -> str:
    return f"def {name}(self, other): return {test} if other.__class__ is self.__class__ else NotImplemented"


def _compile(cls: type, sources: dict[str, str], scope: dict[str, Any]) -> dict[str, Any]:
    """Define the functions as closures over scope, with the globals of the class's module."""
    lines = [f"def define({', '.join(scope)}):", *sources.values(), f"return ({', '.join(sources)},)"]
    defined: dict[str, Any] = {}
    exec("\n ".join(lines), getattr(sys.modules.get(cls.__module__), "__dict__", {}), defined)
    return dict(zip(sources, defined["define"](*scope.values())))


def _repr_method(names: list[str]) -> Any:
    showing = in_progress()
    layout = f"%s({', '.join([name + '=%r' for name in names])})"
    read = attrgetter("__class__.__qualname__", *names)

    def __repr__(self: object) -> str:
        key = id(self), id(names), get_ident()
        if key in showing:
            return "..."
        showing.add(key)
        try:
            return layout % read(self)
        finally:
            showing.discard(key)

    return __repr__


def _frozen_methods(cls: Any, names: set[str]) -> dict[str, Any]:
    def __setattr__(self: Any, name: str, value: object) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}


def add_methods(cls: Any, options: Any) -> None:
    own, stored = cls.__dict__, fields(cls)
    # Defining __eq__ sets __hash__ to None, which is not a choice that the class made.
    own_hash = "__hash__" in own and not (own["__hash__"] is None and "__eq__" in own)
    refused = [*(_ORDERINGS if options.order else ()), *(("__setattr__", "__delattr__") if options.frozen else ())]
    if own_hash and options.unsafe_hash:
        refused.append("__hash__")
    for name in refused:
        if name in own:
            advice = ". Consider using functools.total_ordering" if name in _ORDERINGS else ""
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")

    scope: dict[str, Any] = {"__store__": object.__setattr__} if options.frozen else {}
    sources = {}
    compared = [f.name for f in stored if f.compare]
    if options.init and (source := _init_source(cls, options, scope)) and "__init__" not in own:
        sources["__init__"] = source
    if options.eq and "__eq__" not in own:
        equal = " and ".join([f"self.{name} == other.{name}" for name in compared]) or "True"
        sources["__eq__"] = _comparison("__eq__", f"self is other or {equal}")
    if options.order:
        for name, operator in _ORDERINGS.items():
            sources[name] = _comparison(name, _tuple_of("self", compared) + operator + _tuple_of("other", compared))
    if options.unsafe_hash or options.eq and options.frozen and not own_hash:
        hashed = [f.name for f in stored if (f.compare if f.hash is None else f.hash)]
        sources["__hash__"] = f"def __hash__(self): return hash({_tuple_of('self', hashed)})"
    elif options.eq and not own_hash:
        cls.__hash__ = None

    methods = _compile(cls, sources, scope) if sources else {}
    if "__init__" in methods:
        methods["__init__"].__annotate__ = _init_annotate(cls)
    if options.repr and "__repr__" not in own:
        methods["__repr__"] = _repr_method([f.name for f in stored if f.repr])
    if options.frozen:
        methods |= _frozen_methods(cls, {f.name for f in stored})
    for name, method in methods.items():
        method.__qualname__ = f"{cls.__qualname__}.{name}"
        setattr(cls, name, method)

    if "__replace__" not in own:
        cls.__replace__ = replace
    if options.match_args and "__match_args__" not in own:
        cls.__match_args__ = tuple([  # type: ignore[misc]
            name for name, f in cls.__dataclass_fields__.items()
            if f.init and f._field_type != "_FIELD_CLASSVAR" and not f.kw_only
        ])
    if not own.get("__doc__"):
        cls.__doc__ = _SignatureDoc()
