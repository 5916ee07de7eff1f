"""Signatures, their parameters, and the binding of arguments to them."""

from _types import MappingProxyType
from enum import IntEnum
from keyword import iskeyword

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

_KEEP: Any = object()


class _empty:
    """Stands for a default or an annotation that was not given."""


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return ("positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword")[
            self
        ]


POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind
_POSITIONAL_ONLY, _POSITIONAL_OR_KEYWORD, _VAR_POSITIONAL, _KEYWORD_ONLY, _VAR_KEYWORD = _ParameterKind


def formatannotation(annotation: Any, base_module: str | None = None, *, quote_annotation_strings: bool = True) -> str:
    """Show an annotation as a signature does, without naming builtins, typing or base_module."""
    if isinstance(annotation, str) and not quote_annotation_strings:
        return annotation
    if hasattr(type(annotation), "__forward_code__"):
        return str(annotation.__forward_arg__)
    if getattr(annotation, "__module__", None) == "typing":
        import re

        return re.sub(r"(?<![\w.])typing\.", "", repr(annotation))
    if isinstance(annotation, type):
        module = annotation.__module__
        return annotation.__qualname__ if module in ("builtins", base_module) else f"{module}.{annotation.__qualname__}"
    return repr(annotation)


def formatannotationrelativeto(object: Any) -> Any:
    module = getattr(object, "__module__", None)
    return lambda annotation: formatannotation(annotation, module)


class Parameter:
    """One parameter of a signature."""

    __slots__ = ("_name", "_kind", "_default", "_annotation")

    empty = _empty
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind

    name = property(lambda self: self._name)
    kind = property(lambda self: self._kind)
    default = property(lambda self: self._default)
    annotation = property(lambda self: self._annotation)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._name, self._kind), {"_default": self._default, "_annotation": self._annotation}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._default, self._annotation = state["_default"], state["_annotation"]

    def __init__(self, name: str, kind: Any, *, default: Any = _empty, annotation: Any = _empty) -> None:
        if kind not in _ParameterKind:
            raise ValueError(f"value {kind!r} is not a valid Parameter.kind")
        kind = _ParameterKind(kind)
        if default is not _empty and kind in (VAR_POSITIONAL, VAR_KEYWORD):
            raise ValueError(f"{kind.description} parameters cannot have default values")
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not a {type(name).__name__}")
        if not name.isidentifier() or iskeyword(name) and kind is not POSITIONAL_ONLY:
            raise ValueError(f"{name!r} is not a valid parameter name")
        self._name, self._kind, self._default, self._annotation = name, kind, default, annotation

    def replace(self, *, name: Any = _KEEP, kind: Any = _KEEP, default: Any = _KEEP, annotation: Any = _KEEP) -> Any:
        name, kind, default, annotation = (
            old if new is _KEEP else new for old, new in zip(self._key(), (name, kind, default, annotation))
        )
        return type(self)(name, kind, default=default, annotation=annotation)

    __replace__ = replace

    def __getstate__(self) -> object:  # pickle's oldest protocols want a class with slots to have its own
        return super().__getstate__()

    def _key(self) -> tuple[Any, ...]:
        return self._name, self._kind, self._default, self._annotation

    def _text(self, quote: bool) -> str:
        text = {VAR_POSITIONAL: "*", VAR_KEYWORD: "**"}.get(self._kind, "") + self._name
        if self._annotation is not _empty:
            text += ": " + formatannotation(self._annotation, quote_annotation_strings=quote)
        if self._default is not _empty:
            text += ("=" if self._annotation is _empty else " = ") + repr(self._default)
        return text

    def __str__(self) -> str:
        return self._text(True)

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())


class BoundArguments:
    """The arguments of a call, by the name of the parameter that takes each."""

    def __init__(self, signature: Signature, arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _split(self) -> tuple[list[Any], dict[str, Any]]:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        by_position = True
        for name, param in self.signature._parameters.items():
            by_position = by_position and param._kind <= VAR_POSITIONAL and name in self.arguments
            if by_position:
                args += self.arguments[name] if param._kind is VAR_POSITIONAL else (self.arguments[name],)
            elif name in self.arguments:
                kwargs |= self.arguments[name] if param._kind is VAR_KEYWORD else {name: self.arguments[name]}
        return args, kwargs

    args = property(lambda self: tuple(self._split()[0]))
    kwargs = property(lambda self: self._split()[1])

    def apply_defaults(self) -> None:
        """Fill in the default of each parameter that got no argument."""
        filled = {}
        for name, param in self.signature._parameters.items():
            if name in self.arguments:
                filled[name] = self.arguments[name]
            elif param._default is not _empty:
                filled[name] = param._default
            elif param._kind in (VAR_POSITIONAL, VAR_KEYWORD):
                filled[name] = () if param._kind is VAR_POSITIONAL else {}
        self.arguments = filled

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BoundArguments):
            return NotImplemented
        return self.signature == other.signature and self.arguments == other.arguments

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({', '.join([f'{name}={value!r}' for name, value in self.arguments.items()])})>"


class Signature:
    """The parameters and return annotation of a callable."""

    __slots__ = ("_parameters", "_return_annotation")

    empty = _empty
    parameters = property(lambda self: MappingProxyType(self._parameters))
    return_annotation = property(lambda self: self._return_annotation)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self._parameters.values()),), {"_return_annotation": self._return_annotation}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._return_annotation = state["_return_annotation"]

    def __init__(
        self, parameters: Any = None, *, return_annotation: Any = _empty,
        __validate_parameters__: bool = True,
    ) -> None:
        from collections import OrderedDict

        self._parameters: dict[str, Parameter] = OrderedDict()
        self._return_annotation = return_annotation
        latest, optional = POSITIONAL_ONLY, False
        if not __validate_parameters__:
            self._parameters.update({param.name: param for param in parameters or ()})
            return
        for param in parameters or ():
            if param.kind < latest:
                raise ValueError(
                    f"wrong parameter order: {latest.description} parameter before {param.kind.description} parameter"
                )
            if param.kind is latest and latest in (VAR_POSITIONAL, VAR_KEYWORD):
                raise ValueError(f"more than one {latest.description} parameter")
            latest = param.kind
            if latest <= POSITIONAL_OR_KEYWORD:
                if optional and param.default is _empty:
                    raise ValueError("non-default argument follows default argument")
                optional = param.default is not _empty
            if param.name in self._parameters:
                raise ValueError(f"duplicate parameter name: {param.name!r}")
            self._parameters[param.name] = param

    @classmethod
    def from_callable(cls, obj: Any, **options: Any) -> Any:
        import inspect

        found = inspect.signature(obj, **options)
        return cls(found.parameters.values(), return_annotation=found.return_annotation)

    def replace(self, *, parameters: Any = _KEEP, return_annotation: Any = _KEEP) -> Any:
        return type(self)(
            self._parameters.values() if parameters is _KEEP else parameters,
            return_annotation=self._return_annotation if return_annotation is _KEEP else return_annotation,
        )

    __replace__ = replace

    def __getstate__(self) -> object:  # pickle's oldest protocols want a class with slots to have its own
        return super().__getstate__()

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Match arguments to parameters as a call would, or raise TypeError."""
        return self._bind(args, kwargs, False)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Like bind, but required arguments may be missing."""
        return self._bind(args, kwargs, True)

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any], partial: bool) -> BoundArguments:
        bound: dict[str, Any] = {}
        used, rest, misplaced = 0, None, []
        passed_over = False  # whether a parameter has gone without a positional argument
        for name, param in self._parameters.items():
            kind = param._kind
            if kind is VAR_KEYWORD:
                rest = name
            elif kind is VAR_POSITIONAL:
                if used < len(args):
                    bound[name], used = args[used:], len(args)
            elif used < len(args):
                if kind is KEYWORD_ONLY:
                    break
                if name in kwargs and kind is not POSITIONAL_ONLY:
                    raise TypeError(f"multiple values for argument {name!r}")
                bound[name] = args[used]
                used += 1
            elif name in kwargs and kind is not POSITIONAL_ONLY:
                bound[name] = kwargs.pop(name)
            elif param._default is _empty and not partial:
                say_kind = kind is KEYWORD_ONLY and not passed_over or name in kwargs
                qualifier = f" {kind.description}" if say_kind else ""
                raise TypeError(f"missing a required{qualifier} argument: {name!r}")
            elif name in kwargs:
                misplaced.append(name)
            passed_over = passed_over or used == len(args) and (name not in bound or len(bound) > used)
        if used < len(args):
            raise TypeError("too many positional arguments")
        if kwargs and rest is not None:
            bound[rest] = kwargs
        elif misplaced:
            raise TypeError(f"got some positional-only arguments passed as keyword arguments: {', '.join(misplaced)!r}")
        elif kwargs:
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, bound)

    def format(self, *, max_width: int | None = None, quote_annotation_strings: bool = True) -> str:
        """Show the signature, with a line for each parameter if it is wider than max_width."""
        params = list(self._parameters.values())
        kinds = [param.kind for param in params]
        parts = [param._text(quote_annotation_strings) for param in params]
        if KEYWORD_ONLY in kinds and VAR_POSITIONAL not in kinds:
            parts.insert(kinds.index(KEYWORD_ONLY), "*")
        if POSITIONAL_ONLY in kinds:
            parts.insert(kinds.count(POSITIONAL_ONLY), "/")
        text = f"({', '.join(parts)})"
        if max_width is not None and len(text) > max_width:
            text = "(\n    " + ",\n    ".join(parts) + "\n)"
        if self._return_annotation is not _empty:
            result = formatannotation(self._return_annotation, quote_annotation_strings=quote_annotation_strings)
            text += f" -> {result}"
        return text

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def _key(self) -> tuple[Any, ...]:
        params = sorted(self._parameters.values(), key=lambda p: (p.kind, p.name if p.kind is KEYWORD_ONLY else ""))
        return *params, self._return_annotation

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Signature) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())
