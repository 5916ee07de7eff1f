"""A configuration: sections of options, over shared defaults."""

import re
from collections import ChainMap
from collections.abc import MutableMapping
from functools import partial
from io import StringIO
from os import PathLike, fspath

from ._errors import DuplicateOptionError, DuplicateSectionError, NoOptionError, NoSectionError
from ._interpolation import BasicInterpolation, Interpolation
from ._reading import Syntax

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

DEFAULTSECT = "DEFAULT"
_NOT_GIVEN: Any = object()


class RawConfigParser(MutableMapping[str, "SectionProxy"]):
    """A configuration whose values are taken as they stand."""

    SECTCRE = re.compile(r"\[(?P<header>.+)\]")
    BOOLEAN_STATES = dict.fromkeys(("1", "yes", "true", "on"), True) | dict.fromkeys(("0", "no", "false", "off"), False)
    _usual_interpolation = Interpolation

    def __init__(
        self, defaults: Any = None, dict_type: Any = dict, allow_no_value: bool = False, *,
        delimiters: Any = ("=", ":"), comment_prefixes: Any = ("#", ";"), inline_comment_prefixes: Any = None,
        strict: bool = True, empty_lines_in_values: bool = True, default_section: str = DEFAULTSECT,
        interpolation: Any = _NOT_GIVEN, converters: Any = (),
    ) -> None:
        self.default_section, self._delimiter, self._new_table = default_section, delimiters[0], dict_type
        self._syntax = Syntax(
            delimiters, comment_prefixes, inline_comment_prefixes, strict, allow_no_value, empty_lines_in_values
        )
        self._sections, self._defaults = dict_type(), dict_type()
        self._hooks = self._usual_interpolation() if interpolation is _NOT_GIVEN else interpolation or Interpolation()
        for name, convert in dict(converters).items():
            setattr(self, "get" + name, partial(self._converted, convert))
        for option, value in (defaults or {}).items():
            self._defaults[self.optionxform(option)] = self._default_value(value)

    def _default_value(self, value: Any) -> Any:
        return value

    def _own(self, section: str, create: bool = False) -> Any:
        """Return a section's options without the defaults."""
        if section == self.default_section:
            return self._defaults
        if section not in self._sections:
            if not create:
                raise NoSectionError(section)
            self._sections[section] = self._new_table()
        return self._sections[section]

    def _visible(self, section: str, extra: Any) -> ChainMap[str, Any]:
        given = {}
        for key, value in extra.items() if extra else ():
            given[self.optionxform(key)] = None if value is None else str(value)
        return ChainMap(given, self._own(section), self._defaults)

    def _check_texts(self, *, section: Any = "", option: Any = "", value: Any = "") -> None:
        """Accept anything. ConfigParser is stricter."""

    def optionxform(self, optionstr: str) -> str:
        return optionstr.lower()

    def defaults(self) -> Any:
        return self._defaults

    def sections(self) -> list[str]:
        return list(self._sections)

    def has_section(self, section: str) -> bool:
        return section in self._sections

    def add_section(self, section: str) -> None:
        self._check_texts(section=section)
        if section == self.default_section:
            raise ValueError(f"Invalid section name: {section!r}")
        if section in self._sections:
            raise DuplicateSectionError(section)
        self._own(section, create=True)

    def remove_section(self, section: str) -> bool:
        return self._sections.pop(section, None) is not None

    def options(self, section: str) -> list[str]:
        if section not in self._sections:
            raise NoSectionError(section)
        return list({**self._sections[section], **self._defaults})

    def has_option(self, section: str, option: str) -> bool:
        section, option = section or self.default_section, self.optionxform(option)
        return section in self and (option in self._own(section) or option in self._defaults)

    def set(self, section: str, option: str, value: Any = None) -> None:
        self._check_texts(option=option, value=value)
        if value:
            value = self._hooks.before_set(self, section, option, value)
        self._own(section or self.default_section)[self.optionxform(option)] = value

    def remove_option(self, section: str, option: str) -> bool:
        return self._own(section or self.default_section).pop(self.optionxform(option), _NOT_GIVEN) is not _NOT_GIVEN

    def get(  # type: ignore[override]
        self, section: str, option: str, *, raw: bool = False, vars: Any = None, fallback: Any = _NOT_GIVEN
    ) -> Any:
        if fallback is not _NOT_GIVEN and section not in self:
            return fallback
        values, option = self._visible(section, vars), self.optionxform(option)
        for table in values.maps:
            if option in table:
                break
        else:
            if fallback is _NOT_GIVEN:
                raise NoOptionError(option, section)
            return fallback
        value = table[option]
        return value if raw or value is None else self._hooks.before_get(self, section, option, value, values)

    def _converted(
        self, convert: Callable[[str], Any], section: str, option: str, *, fallback: Any = _NOT_GIVEN, **how: Any
    ) -> Any:
        try:
            text = self.get(section, option, **how)
        except NoSectionError, NoOptionError:
            if fallback is _NOT_GIVEN:
                raise
            return fallback
        return convert(text)

    def _truth(self, text: str) -> bool:
        try:
            return self.BOOLEAN_STATES[text.lower()]
        except KeyError:
            raise ValueError(f"Not a boolean: {text}") from None

    def getint(self, section: str, option: str, **how: Any) -> Any:
        return self._converted(int, section, option, **how)

    def getfloat(self, section: str, option: str, **how: Any) -> Any:
        return self._converted(float, section, option, **how)

    def getboolean(self, section: str, option: str, **how: Any) -> Any:
        return self._converted(self._truth, section, option, **how)

    def items(self, section: str = _NOT_GIVEN, raw: bool = False, vars: Any = None) -> Any:
        """Return a section's (option, value) pairs or, with no section, the (name, section) pairs."""
        if section is _NOT_GIVEN:
            return super().items()
        return [(option, self.get(section, option, raw=raw, vars=vars)) for option in self._visible(section, None)]

    def read(self, filenames: Any, encoding: str | None = None) -> list[Any]:
        """Read those of the files that exist, and return their names."""
        found = []
        for name in [filenames] if isinstance(filenames, (str, bytes, PathLike)) else filenames:
            try:
                file = open(name, encoding=encoding)
            except FileNotFoundError, IsADirectoryError, NotADirectoryError:
                continue
            with file:
                self.read_file(file, name)
            found.append(fspath(name))
        return found

    def read_string(self, string: str, source: str = "<string>") -> None:
        self.read_file(StringIO(string), source)

    def read_file(self, f: Iterable[str], source: Any = None) -> None:
        sections, faults = self._syntax.parse(self, f, getattr(f, "name", "<???>") if source is None else source)
        for section, options in sections.items():
            own = self._own(section, create=True)
            for option, lines in options.items():
                own[option] = lines and self._hooks.before_read(self, section, option, "\n".join(lines).rstrip())
        if faults.errors:
            raise faults

    def read_dict(self, dictionary: Any, source: str = "<dict>") -> None:
        for name, options in dictionary.items():
            section, seen = str(name), set()
            self._own(section, create=True)
            for key, value in options.items():
                option = self.optionxform(str(key))
                if self._syntax.strict and option in seen:
                    raise DuplicateOptionError(section, option, source)
                seen.add(option)
                self.set(section, option, None if value is None else str(value))

    def write(self, fp: Any, space_around_delimiters: bool = True) -> None:
        delimiter = f" {self._delimiter} " if space_around_delimiters else self._delimiter
        for section in self if self._defaults else self._sections:
            fp.write(f"[{section}]\n")
            for option, value in self._own(section).items():
                value = self._hooks.before_write(self, section, option, value)
                entry = option if value is None and self._syntax.bare_keys else f"{option}{delimiter}{value}"
                fp.write(entry.replace("\n", "\n\t") + "\n")
            fp.write("\n")

    def __contains__(self, section: object) -> bool:
        return section == self.default_section or section in self._sections

    def __getitem__(self, section: str) -> SectionProxy:
        if section not in self:
            raise KeyError(section)
        return SectionProxy(self, section)

    def __setitem__(self, section: str, options: Any) -> None:
        if not (isinstance(options, SectionProxy) and options.parser is self and options.name == section):
            self._own(str(section), create=True).clear()
            self.read_dict({section: options})

    def __delitem__(self, section: str) -> None:
        if section == self.default_section:
            raise ValueError("Cannot remove the default section.")
        del self._sections[section]

    def __iter__(self) -> Iterator[str]:
        return iter([self.default_section, *self._sections])

    def __len__(self) -> int:
        return 1 + len(self._sections)

    def popitem(self) -> tuple[str, SectionProxy]:
        """Remove the first section. The defaults stay."""
        if not self._sections:
            raise KeyError
        section = self.sections()[0]
        return section, self.pop(section)


class ConfigParser(RawConfigParser):
    """A configuration of strings, which may refer to one another."""

    _usual_interpolation = BasicInterpolation

    def _default_value(self, value: Any) -> Any:
        return None if value is None else str(value)

    def _check_texts(self, *, section: Any = "", option: Any = "", value: Any = "") -> None:
        if value is None and self._syntax.bare_keys:
            value = ""
        for what, text in ("section names", section), ("option keys", option), ("option values", value):
            if not isinstance(text, str):
                raise TypeError(f"{what} must be strings")


class SectionProxy(MutableMapping[str, str]):
    """A live view of one section."""

    def __init__(self, parser: RawConfigParser, name: str) -> None:
        self.parser, self.name = parser, name

    def _getter(self, name: str) -> Any:
        get = getattr(self.parser, name)
        return lambda option, fallback=None, **how: get(self.name, option, fallback=fallback, **how)

    def get(self, option: str, fallback: Any = None, **how: Any) -> Any:
        return self._getter("get")(option, fallback, **how)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("get") and hasattr(self.parser, name):
            return self._getter(name)
        raise AttributeError(f"'SectionProxy' object has no attribute {name!r}")

    def __contains__(self, option: Any) -> bool:
        return self.parser.has_option(self.name, option)

    def __getitem__(self, option: str) -> str:
        if option not in self:
            raise KeyError(option)
        return self.parser.get(self.name, option)

    def __setitem__(self, option: str, value: str) -> None:
        self.parser.set(self.name, option, value)

    def __delitem__(self, option: str) -> None:
        if not self.parser.remove_option(self.name, option):
            raise KeyError(option)

    def __iter__(self) -> Iterator[str]:
        parser = self.parser
        return iter(list(parser.defaults()) if self.name == parser.default_section else parser.options(self.name))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<Section: {self.name}>"
