"""Character sets, $-templates and a customisable str.format."""

import _string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from re import Match, Pattern
    from typing import Any

__all__ = [
    "Formatter",
    "Template",
    "ascii_letters",
    "ascii_lowercase",
    "ascii_uppercase",
    "capwords",
    "digits",
    "hexdigits",
    "octdigits",
    "printable",
    "punctuation",
    "whitespace",
]

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
octdigits = digits[:8]
hexdigits = digits + "abcdefABCDEF"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    """Capitalise each word of s."""
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _LazyPattern:
    """Compiles a template class's pattern on first use, so that importing string does not import re."""

    def __init__(self, source: Any = None) -> None:
        self.source = source

    def __get__(self, instance: object, owner: type[Template]) -> Pattern[str]:
        import re

        source = self.source
        if source is None:
            sign, name = re.escape(owner.delimiter), owner.idpattern
            braced = owner.braceidpattern or name
            source = rf"{sign}(?:(?P<escaped>{sign})|(?P<named>{name})|\{{(?P<braced>{braced})\}}|(?P<invalid>))"
        if isinstance(source, str):
            source = re.compile(source, (re.IGNORECASE if owner.flags is None else owner.flags) | re.VERBOSE)
        setattr(owner, "pattern", source)  # noqa: B010
        return source


class Template:
    """Text with $name and ${name} placeholders."""

    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int | None = None
    pattern = _LazyPattern()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.pattern = _LazyPattern(vars(cls).get("pattern"))

    def __init__(self, template: str) -> None:
        self.template = template

    def substitute(self, mapping: Mapping[str, object] | None = None, /, **values: object) -> str:
        """Fill every placeholder; a missing name is a KeyError."""
        find = _finder(mapping, values)

        def fill(match: Match[str]) -> str:
            if name := _placeholder(match):
                return str(find(name))
            if match["escaped"] is not None:
                return self.delimiter
            lines = self.template[: match.start("invalid")].splitlines(keepends=True) or [" "]
            raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")

        return self.pattern.sub(fill, self.template)

    def safe_substitute(self, mapping: Mapping[str, object] | None = None, /, **values: object) -> str:
        """Fill the placeholders that have a value, and leave the rest as they are."""
        find = _finder(mapping, values)

        def fill(match: Match[str]) -> str:
            if name := _placeholder(match):
                try:
                    return str(find(name))
                except KeyError:
                    return match[0]
            return match[0] if match["escaped"] is None else self.delimiter

        return self.pattern.sub(fill, self.template)

    def is_valid(self) -> bool:
        """Report whether every delimiter starts a placeholder or an escape."""
        return all(match["invalid"] is None for match in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        """Return the placeholders' names in order of first use."""
        return list({name: None for match in self.pattern.finditer(self.template) if (name := _placeholder(match))})


def _placeholder(match: Match[str]) -> str | None:
    name = match["named"] or match["braced"]
    if name is None and match["escaped"] is None and match["invalid"] is None:
        raise ValueError("Unrecognized named group in pattern", match.re)
    return name


def _finder(mapping: Mapping[str, object] | None, values: dict[str, object]) -> Callable[[str], object]:
    return lambda name: values[name] if mapping is None or name in values else mapping[name]


class Formatter:
    """str.format in steps that a subclass can replace."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        used: set[int | str] = set()
        automatic = 0
        manual = False

        def number(name: str) -> str:
            nonlocal automatic, manual
            first = _string.formatter_field_name_split(name)[0]
            if first == "":
                if manual:
                    raise ValueError("cannot switch from manual field specification to automatic field numbering")
                automatic += 1
                return f"{automatic - 1}{name}"
            if isinstance(first, int):
                if automatic:
                    raise ValueError("cannot switch from automatic field numbering to manual field specification")
                manual = True
            return name

        def expand(template: str, depth: int) -> str:
            if depth > 2:
                raise ValueError("Max string recursion exceeded")
            parts = []
            for literal, name, spec, conversion in self.parse(template):
                parts.append(literal or "")
                if name is not None:
                    value, key = self.get_field(number(name), args, kwargs)
                    used.add(key)
                    value = self.convert_field(value, conversion)
                    parts.append(self.format_field(value, expand(spec or "", depth + 1)))
            return "".join(parts)

        text = expand(format_string, 0)
        self.check_unused_args(used, args, kwargs)
        return text

    def parse(self, format_string: str) -> Iterable[tuple[str, str | None, str | None, str | None]]:
        return _string.formatter_parser(format_string)

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, int | str]:
        key, steps = _string.formatter_field_name_split(field_name)
        value = self.get_value(key, args, kwargs)
        for is_attribute, step in steps:
            value = getattr(value, step) if is_attribute else value[step]
        return value, key

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: set[int | str], args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        """Accept unused arguments."""

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion is None:
            return value
        if conversion not in ("s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value)
