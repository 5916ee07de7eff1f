"""The classes of node. They are made from the grammar that the parser's converter follows."""

from _grammar import LOCATED, RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PyCF_ONLY_AST = 0x400
PyCF_TYPE_COMMENTS = 0x1000
PyCF_ALLOW_TOP_LEVEL_AWAIT = 0x2000
PyCF_OPTIMIZED_AST = 0x8400

_POSITION = "lineno", "col_offset", "end_lineno", "end_col_offset"


def _deprecate(message: str) -> None:
    import warnings

    warnings.warn(message, DeprecationWarning, 3)


class AST:
    """The base of all nodes."""

    __module__ = "ast"
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()
    __match_args__: tuple[str, ...] = ()

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        cls = type(self)
        fields = cls._fields
        if len(args) > len(fields):
            plural = "" if len(fields) == 1 else "s"
            raise TypeError(f"{cls.__name__} constructor takes at most {len(fields)} positional argument{plural}")
        for name, value in zip(fields, args):
            if name in kwargs:
                raise TypeError(f"{cls.__name__} got multiple values for argument {name!r}")
            setattr(self, name, value)
        for name, value in kwargs.items():
            if name not in fields and name not in cls._attributes:
                _deprecate(
                    f"{cls.__name__}.__init__ got an unexpected keyword argument {name!r}. Support for arbitrary "
                    "keyword arguments is deprecated and will be removed in Python 3.15."
                )
            setattr(self, name, value)
        for name in fields[len(args) :]:
            if name in kwargs or (kind := _kind(cls, name)) is None:
                continue
            if kind.endswith("*"):
                setattr(self, name, [])
            elif kind == "expr_context":
                setattr(self, name, _LOAD)
            elif not kind.endswith("?"):
                _deprecate(
                    f"{cls.__name__}.__init__ missing 1 required positional argument: {name!r}. "
                    "This will become an error in Python 3.15."
                )

    def __reduce__(self) -> tuple[Any, ...]:
        given = [None for name in self._fields if name in vars(self)]
        return type(self), tuple(given), vars(self)

    def __replace__(self, /, **changes: Any) -> Any:
        cls, known = type(self), (*self._fields, *self._attributes)
        for name in changes:
            if name not in known:
                raise TypeError(f"{cls.__name__}.__replace__ got an unexpected keyword argument {name!r}.")
        values = {name: value for name, value in vars(self).items() if name in known} | changes
        if missing := sorted(repr(name) for name in self._fields if name not in values and not hasattr(cls, name)):
            count = f"{len(missing)} keyword argument{'s' if len(missing) > 1 else ''}"
            raise TypeError(f"{cls.__name__}.__replace__ missing {count}: {', '.join(missing)}.")
        return cls(**values)

    def __repr__(self) -> str:
        return _outline(self, 3)


def _outline(value: Any, depth: int) -> str:
    """Show a node to some depth, and of a list only its ends."""
    if isinstance(value, (list, tuple)) and value:
        ends = [_outline(item, depth) for item in (value if len(value) < 3 else (value[0], value[-1]))]
        text = (", " if len(value) < 3 else ", ..., ").join(ends)
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if not isinstance(value, AST):
        return repr(value)
    fields = (f"{name}={_outline(getattr(value, name), depth - 1)}" for name in value._fields)
    return f"{type(value).__name__}({', '.join(fields) if depth else '...'})"


class _FieldTypes:
    """A class's _field_types. Only those who read it pay for the machinery of generic types."""

    def __init__(self, kinds: dict[str, str]) -> None:
        self.kinds = kinds

    def __get__(self, instance: object, owner: type) -> dict[str, Any]:
        plain = {"identifier": str, "string": str, "int": int, "constant": object}
        types = {}
        for name, kind in self.kinds.items():
            base: Any = plain.get(kind.rstrip("?*")) or globals()[kind.rstrip("?*")]
            types[name] = list[base] if "*" in kind else base | None if "?" in kind else base
        return types


def _kind(cls: type, field: str) -> str | None:
    """Return a field's type as the grammar writes it, or None if the class does not say."""
    for ancestor in cls.__mro__:
        if isinstance(types := ancestor.__dict__.get("_field_types"), _FieldTypes):
            return types.kinds.get(field)
        if types is not None and field in types:
            if getattr(given := types[field], "__origin__", None) is list:
                return "*"
            return "?" if type(None) in getattr(given, "__args__", ()) else getattr(given, "__name__", "")
    return None


def _define(name: str, base: type, kinds: dict[str, str] | None) -> type:
    members: dict[str, Any] = {"__module__": "ast", "_fields": tuple(kinds or ()), "__match_args__": tuple(kinds or ())}
    if kinds is not None:
        members["_field_types"] = _FieldTypes(kinds)
        members["__annotate__"] = lambda format: made._field_types
        members["__doc__"] = f"{name}({', '.join([f'{kind} {field}' for field, kind in kinds.items()])})"
        members |= {field: None for field, kind in kinds.items() if kind.endswith("?")}
    if name in LOCATED.split():
        members["_attributes"] = _POSITION
        if name not in ("pattern", "type_param"):
            members["end_lineno"] = members["end_col_offset"] = None
    made: Any = type(name, (base,), members)
    globals()[name] = made
    return made


for _rule in RULES.splitlines():
    _head, _, _declared = _rule.partition(": ")
    _base, _name = _head.split()
    _pairs = [declaration.partition("=")[0].split() for declaration in _declared.split(", ") if declaration]
    _define(_name, globals().get(_base) or _define(_base, AST, None), {field: kind for kind, field in _pairs})

_LOAD = globals()["Load"]()
__all__ = [name for name in globals() if name[0] != "_" and name not in ("LOCATED", "RULES", "TYPE_CHECKING")]
