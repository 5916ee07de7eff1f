"""The constants, errors and results of argparse."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE = "?*+"
PARSER = "A..."
REMAINDER = "..."
LEFTOVERS = "_unrecognized_args"  # where a subcommand leaves, in the namespace, the words that it did not know


def label(action: Any) -> str | None:
    """Name an argument in a message."""
    if action.option_strings:
        return "/".join(action.option_strings)
    if isinstance(action.metavar, tuple):
        if action.nargs == ZERO_OR_MORE and len(action.metavar) == 2 or action.nargs == ONE_OR_MORE:
            return "{}[, {}]".format(*action.metavar)
        return ", ".join(action.metavar)
    for name in (action.metavar, action.dest):
        if name not in (None, SUPPRESS):
            return name
    return f"{{{','.join(map(str, action.choices))}}}" if action.choices else None


def call_text(subject: object, fields: Iterable[tuple[str, object]]) -> str:
    every = dict(fields)
    shown = [f"{name}={value!r}" for name, value in every.items() if name.isidentifier()]
    if odd := {name: value for name, value in every.items() if not name.isidentifier()}:
        shown.append(f"**{odd!r}")
    return f"{type(subject).__name__}({', '.join(shown)})"


class ArgumentError(Exception):
    __module__ = "argparse"

    def __init__(self, argument: Any, message: str) -> None:
        self.argument_name = None if argument is None else label(argument)
        self.message = message

    def __str__(self) -> str:
        return self.message if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    __module__ = "argparse"


class Namespace:
    __module__ = "argparse"

    def __init__(self, /, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return call_text(self, vars(self).items())

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in vars(self)
