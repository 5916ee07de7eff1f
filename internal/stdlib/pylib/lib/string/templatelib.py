"""The values of t-string literals."""

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

_CONVERSIONS = {"s": str, "r": repr, "a": ascii}


class Interpolation:
    """One {field} of a t-string."""

    __slots__ = ("_fields",)
    __match_args__ = ("value", "expression", "conversion", "format_spec")
    _fields: tuple[Any, str, str | None, str]

    def __new__(
        cls, value: Any, expression: str = "", conversion: str | None = None, format_spec: str = ""
    ) -> Interpolation:
        texts = {
            "expression": expression,
            "conversion": "s" if conversion is None else conversion,
            "format_spec": format_spec,
        }
        for name, text in texts.items():
            if not isinstance(text, str):
                raise TypeError(f"Interpolation() argument '{name}' must be str, not {type(text).__name__}")
        if conversion is not None and conversion not in _CONVERSIONS:
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
        return _interpolation((value, expression, conversion, format_spec))

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("type 'string.templatelib.Interpolation' is not an acceptable base type")

    __class_getitem__ = class_getitem

    @property
    def value(self) -> Any:
        return self._fields[0]

    @property
    def expression(self) -> str:
        return self._fields[1]

    @property
    def conversion(self) -> str | None:
        return self._fields[2]

    @property
    def format_spec(self) -> str:
        return self._fields[3]

    def __repr__(self) -> str:
        return f"Interpolation{self._fields!r}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Interpolation, self._fields


class Template:
    """Literal strings with an interpolation between each two."""

    __slots__ = ("_interpolations", "_strings")
    _strings: tuple[str, ...]
    _interpolations: tuple[Interpolation, ...]

    def __new__(cls, *args: str | Interpolation) -> Template:
        strings = [""]
        interpolations = []
        for part in args:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                interpolations.append(part)
                strings.append("")
            else:
                raise TypeError(
                    f"Template.__new__ *args need to be of type 'str' or 'Interpolation', got {type(part).__name__}"
                )
        self = object.__new__(cls)
        self._strings, self._interpolations = tuple(strings), tuple(interpolations)
        return self

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("type 'string.templatelib.Template' is not an acceptable base type")

    __class_getitem__ = class_getitem

    @property
    def strings(self) -> tuple[str, ...]:
        return self._strings

    @property
    def interpolations(self) -> tuple[Interpolation, ...]:
        return self._interpolations

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple([part.value for part in self._interpolations])

    def __iter__(self) -> Iterator[str | Interpolation]:
        for i, text in enumerate(self._strings):
            if text:
                yield text
            if i < len(self._interpolations):
                yield self._interpolations[i]

    def __add__(self, other: Template) -> Template:
        if not isinstance(other, Template):
            name = "string.templatelib.Template"
            raise TypeError(f'can only concatenate {name} (not "{type(other).__name__}") to {name}')
        return Template(*self, *other)

    def __repr__(self) -> str:
        return f"Template(strings={self._strings!r}, interpolations={self._interpolations!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _template_unpickle, (self._strings, self._interpolations)


def _template_unpickle(strings: tuple[str, ...], interpolations: tuple[Interpolation, ...]) -> Template:
    return Template(*[part for pair in zip(strings, interpolations) for part in pair], strings[-1])


def convert(obj: Any, /, conversion: str | None) -> Any:
    """Apply an f-string's !s, !r or !a to obj."""
    if conversion is None:
        return obj
    if conversion not in _CONVERSIONS:
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return _CONVERSIONS[conversion](obj)  # type: ignore[operator]


def _interpolation(fields: tuple[Any, str, str | None, str]) -> Interpolation:
    self = object.__new__(Interpolation)
    self._fields = fields
    return self


def _build(*parts: str | tuple[Any, str, str | None, str]) -> Template:
    """Make the value of a t-string literal. The VM calls this."""
    return Template(*[part if isinstance(part, str) else _interpolation(part) for part in parts])
