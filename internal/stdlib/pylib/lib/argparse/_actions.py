"""What an argument does when it is met."""

import sys

from _lazy import class_getitem

from ._terms import LEFTOVERS, OPTIONAL, PARSER, SUPPRESS, ArgumentError, ArgumentTypeError, call_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_SHOWN = "option_strings dest nargs const default type choices required help metavar deprecated".split()


class Action:
    __module__ = "argparse"

    def __init__(
        self, option_strings: Sequence[str], dest: str, nargs: Any = None, const: Any = None, default: Any = None,
        type: Any = None, choices: Any = None, required: bool = False, help: str | None = None, metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const = list(option_strings), dest, nargs, const
        self.default, self.type, self.choices, self.required = default, type, choices, required
        self.help, self.metavar, self.deprecated = help, metavar, deprecated

    def __repr__(self) -> str:
        return call_text(self, [(name, getattr(self, name)) for name in _SHOWN])

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")


class _StoreAction(Action):
    _if_no_values = (
        "nargs for store actions must be != 0; if you have nothing to store, "
        "actions such as store true or store const may be more appropriate"
    )

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        if self.nargs == 0:
            raise ValueError(self._if_no_values)
        if self.const is not None and self.nargs != OPTIONAL:
            raise ValueError(f"nargs must be {OPTIONAL!r} to supply const")

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, values)


def _fresh_items(namespace: Any, dest: str) -> Any:
    """Return a copy of the items so far, since they may be the default that later parses share."""
    items = getattr(namespace, dest, None)
    if items is None or type(items) is list:
        return list(items or ())
    from copy import copy

    return copy(items)


class _AppendAction(_StoreAction):
    _if_no_values = (
        "nargs for append actions must be != 0; if arg strings are not supplying the value to append, "
        "the append const action may be more appropriate"
    )
    _method = "append"

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        items = _fresh_items(namespace, self.dest)
        getattr(items, self._method)(values)
        setattr(namespace, self.dest, items)


class _ExtendAction(_AppendAction):
    _method = "extend"


class _Flag(Action):
    """An option that takes no value. A subclass lists the further settings that it accepts, with their defaults."""

    _accepts: dict[str, Any] = {}

    def __init__(self, option_strings: Sequence[str], dest: str, **settings: Any) -> None:
        for name in settings:
            if name not in self._accepts and name not in ("default", "required", "help", "deprecated"):
                raise TypeError(f"{type(self).__name__}.__init__() got an unexpected keyword argument {name!r}")
        super().__init__(option_strings, dest, 0, **(self._accepts | settings))


class _StoreConstAction(_Flag):
    _accepts = {"const": None, "metavar": None}

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self.const)


class _StoreTrueAction(_StoreConstAction):
    _accepts = {"default": False}

    def __init__(self, option_strings: Sequence[str], dest: str, **settings: Any) -> None:
        super().__init__(option_strings, dest, **settings)
        self.const = not self._accepts["default"]


class _StoreFalseAction(_StoreTrueAction):
    _accepts = {"default": True}


class _AppendConstAction(_StoreConstAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        items = _fresh_items(namespace, self.dest)
        items.append(self.const)
        setattr(namespace, self.dest, items)


class _CountAction(_Flag):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest, None) or 0) + 1)


class _HelpAction(_Flag):
    _accepts = {"default": SUPPRESS}

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(_Flag):
    _accepts = {"default": SUPPRESS, "help": "show program's version number and exit"}

    def __init__(self, option_strings: Sequence[str], dest: str, version: str | None = None, **settings: Any) -> None:
        super().__init__(option_strings, dest, **settings)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        formatter = parser._get_formatter()
        formatter.add_text(self.version or parser.version)
        sys.stdout.write(formatter.format_help())
        parser.exit()


class BooleanOptionalAction(_Flag):
    __module__ = "argparse"

    def __init__(self, option_strings: Sequence[str], dest: str, **settings: Any) -> None:
        both = []
        for option in option_strings:
            if option.startswith("--no-"):
                raise ValueError(f"invalid option name {option!r} for BooleanOptionalAction")
            both += [option, f"--no-{option[2:]}"] if option.startswith("--") else [option]
        super().__init__(both, dest, **settings)

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, not option_string.startswith("--no-"))


class _SubParsersAction(Action):
    __class_getitem__ = class_getitem

    def __init__(
        self, option_strings: Sequence[str], prog: str, parser_class: type, dest: str = SUPPRESS,
        required: bool = False, help: str | None = None, metavar: Any = None,
    ) -> None:
        super().__init__(option_strings, dest, PARSER, choices={}, required=required, help=help, metavar=metavar)
        self._prog = prog
        self._parser_class = parser_class
        self._deprecated_names: set[str] = set()
        self._choices_actions: list[Action] = []

    def add_parser(
        self, name: str, *, aliases: Sequence[str] = (), deprecated: bool = False, **settings: Any
    ) -> Any:
        for word in (name, *aliases):
            if word in self.choices:
                raise ValueError(f"conflicting subparser{'' if word is name else ' alias'}: {word}")
        if "help" in settings:
            title = f"{name} ({', '.join(aliases)})" if aliases else name
            self._choices_actions.append(Action([], name, help=settings.pop("help"), metavar=title))
        if settings.get("prog") is None:
            settings["prog"] = f"{self._prog} {name}"
        parser = self._parser_class(**settings)
        self.choices.update(dict.fromkeys((name, *aliases), parser))
        if deprecated:
            self._deprecated_names.update((name, *aliases))
        return parser

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        name, *words = values
        if name not in self.choices:
            raise ArgumentError(self, f"unknown parser {name!r} (choices: {', '.join(self.choices)})")
        if self.dest is not SUPPRESS:
            setattr(namespace, self.dest, name)
        if name in self._deprecated_names:
            parser._warn(f"command '{name}' is deprecated")
        results, unknown = self.choices[name].parse_known_args(words)
        for key, value in vars(results).items():
            setattr(namespace, key, value)
        if unknown:
            setattr(namespace, LEFTOVERS, [*getattr(namespace, LEFTOVERS, ()), *unknown])


STANDARD: dict[str | None, type[Action]] = {
    None: _StoreAction, "store": _StoreAction, "store_const": _StoreConstAction, "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction, "append": _AppendAction, "append_const": _AppendConstAction,
    "extend": _ExtendAction, "count": _CountAction, "help": _HelpAction, "version": _VersionAction,
    "parsers": _SubParsersAction,
}


class FileType:
    __module__ = "argparse"

    def __init__(
        self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None
    ) -> None:
        self._settings = mode, bufsize, encoding, errors

    def __repr__(self) -> str:
        mode, bufsize, encoding, errors = self._settings
        shown = [repr(mode)] if bufsize == -1 else [repr(mode), repr(bufsize)]
        shown += [f"{name}={value!r}" for name, value in (("encoding", encoding), ("errors", errors)) if value]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __call__(self, string: str) -> Any:
        mode = self._settings[0]
        if string == "-":
            stream = sys.stdin if "r" in mode else sys.stdout
            return stream.buffer if "b" in mode else stream
        try:
            return open(string, *self._settings)
        except OSError as error:
            raise ArgumentTypeError(f"can't open '{string}': {error}") from None
