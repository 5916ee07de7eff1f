"""namedtuple."""

import sys
from _collections import _tuplegetter
from keyword import iskeyword

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections"


def _field_problem(name: str, earlier: dict[str, None]) -> str | None:
    if not name.isidentifier():
        return "Type names and field names must be valid identifiers"
    if iskeyword(name):
        return "Type names and field names cannot be a keyword"
    if name.startswith("_"):
        return "Field names cannot start with an underscore"
    return "Encountered duplicate field name" if name in earlier else None


def _checked_fields(names: Any, rename: bool) -> tuple[str, ...]:
    fields: dict[str, None] = {}
    for name in map(str, names.replace(",", " ").split() if isinstance(names, str) else names):
        if problem := _field_problem(name, fields):
            if not rename:
                raise ValueError(f"{problem}: {name!r}")
            name = f"_{len(fields)}"
        fields[name] = None
    return tuple(fields)


def _methods(typename: str, fields: tuple[str, ...]) -> dict[str, Any]:
    count, new_tuple = len(fields), tuple.__new__
    layout = ", ".join([name + "=%r" for name in fields])

    def _make(cls: Any, iterable: Any) -> Any:
        """Make an instance from an iterable of field values."""
        record = new_tuple(cls, iterable)
        if len(record) != count:
            raise TypeError(f"Expected {count} arguments, got {len(record)}")
        return record

    def _replace(self: Any, /, **kwds: Any) -> Any:
        """Return a copy with the given fields changed."""
        record = self._make(map(kwds.pop, fields, self))
        if kwds:
            raise TypeError(f"Got unexpected field names: {list(kwds)!r}")
        return record

    def _asdict(self: Any) -> dict[str, Any]:
        """Return a dict from field name to value."""
        return dict(zip(self._fields, self))

    def __repr__(self: Any) -> str:
        return f"{type(self).__name__}({layout % self})"

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return tuple(self)

    # __new__ is compiled, so that the interpreter itself binds the arguments and reports mistakes in them.
    listed = "".join([name + ", " for name in fields])
    scope: dict[str, Any] = {"_new": new_tuple, "__builtins__": {}, "__name__": "namedtuple_" + typename}
    exec(f"def __new__(_cls, {listed}): return _new(_cls, ({listed}))", scope)
    methods = {f.__name__: f for f in (scope["__new__"], _make, _replace, _asdict, __repr__, __getnewargs__)}
    for name, method in methods.items():
        method.__qualname__ = f"{typename}.{name}"
    return methods | {"_make": classmethod(_make), "__replace__": _replace}


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: str | None = None
) -> Any:
    """Return a subclass of tuple whose items can also be read by name."""
    typename = str(typename)
    if not typename.isidentifier() or iskeyword(typename):
        raise ValueError(f"{_field_problem(typename, {})}: {typename!r}")
    fields = _checked_fields(field_names, rename)
    namespace = _methods(typename, fields)
    if defaults is not None:
        defaults = namespace["__new__"].__defaults__ = tuple(defaults)
        if len(defaults) > len(fields):
            raise TypeError("Got more default values than field names")
    namespace.update(
        __doc__=f"{typename}({', '.join(fields)}{',' if len(fields) == 1 else ''})",
        __module__=(sys._getframemodulename(1) or "__main__") if module is None else module,
        __slots__=(),
        __match_args__=fields,
        _fields=fields,
        _field_defaults=dict(zip(fields[-len(defaults):], defaults)) if defaults else {},
    )
    for index, name in enumerate(fields):
        namespace[name] = _tuplegetter(index, f"Alias for field number {index}")
    return type(typename, (tuple,), namespace)
