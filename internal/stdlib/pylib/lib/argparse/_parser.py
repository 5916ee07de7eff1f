"""The parser, as scripts see it."""

import sys

from ._actions import STANDARD
from ._groups import _ActionsContainer, _ArgumentGroup
from ._scan import Scan
from ._terms import LEFTOVERS, PARSER, REMAINDER, SUPPRESS, ArgumentError, Namespace, call_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn

    from ._actions import Action
    from ._groups import _MutuallyExclusiveGroup


class ArgumentParser(_ActionsContainer):
    __module__ = "argparse"

    def __init__(
        self, prog: str | None = None, usage: str | None = None, description: str | None = None,
        epilog: str | None = None, parents: Iterable[ArgumentParser] = (), formatter_class: Any = None,
        prefix_chars: str = "-", fromfile_prefix_chars: str | None = None, argument_default: Any = None,
        conflict_handler: str = "error", add_help: bool = True, allow_abbrev: bool = True, exit_on_error: bool = True,
        *, suggest_on_error: bool = False, color: bool = True,
    ) -> None:
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self.prog = sys.argv[0].replace("\\", "/").rpartition("/")[2] if prog is None else prog
        self.usage, self.description, self.epilog = usage, description, epilog
        self._formatter_class = formatter_class
        self.prefix_chars, self.fromfile_prefix_chars = prefix_chars, fromfile_prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self.add_help, self.allow_abbrev, self.exit_on_error = add_help, allow_abbrev, exit_on_error
        self.suggest_on_error, self.color = suggest_on_error, color
        self._parser = self
        self._actions: list[Action] = []
        self._option_string_actions: dict[str, Action] = {}
        self._defaults: dict[str, Any] = {}
        self._registered: dict[tuple[str, Any], Any] = {("action", name): kind for name, kind in STANDARD.items()}
        self._action_groups: list[_ArgumentGroup] = []
        self._mutually_exclusive_groups: list[_MutuallyExclusiveGroup] = []
        self._subparsers: _ArgumentGroup | None = None
        self._positionals = self.add_argument_group("positional arguments")
        self._optionals = self.add_argument_group("options")
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            text = "show this help message and exit"
            self.add_argument(f"{dash}h", f"{dash}{dash}help", action="help", default=SUPPRESS, help=text)
        for parent in parents:
            self._inherit(parent)

    def __repr__(self) -> str:
        names = "prog", "usage", "description", "formatter_class", "conflict_handler", "add_help"
        return call_text(self, [(name, getattr(self, name)) for name in names])

    @property
    def formatter_class(self) -> Any:
        from ._help import HelpFormatter  # most runs print no help

        return self._formatter_class or HelpFormatter

    @formatter_class.setter
    def formatter_class(self, factory: Any) -> None:
        self._formatter_class = factory

    def _inherit(self, parent: ArgumentParser) -> None:
        if not isinstance(parent, ArgumentParser):
            raise TypeError("parents must be a list of ArgumentParser")
        homes = {}
        for group in parent._action_groups:
            namesakes = [own for own in self._action_groups if own.title == group.title]
            home = namesakes[0] if namesakes else self.add_argument_group(group.title, group.description)
            homes.update(dict.fromkeys(group._members, home))
        for action in parent._actions:
            homes[action]._add_action(action)
        for exclusive in parent._mutually_exclusive_groups:
            self.add_mutually_exclusive_group(required=exclusive.required)._members += exclusive._members
        self._defaults.update(parent._defaults)

    def _add_action(self, action: Action) -> None:
        (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def _converter(self, action: Action) -> Any:
        return self._registered.get(("type", action.type), _unchanged if action.type is None else action.type)

    def add_argument_group(self, *args: Any, **settings: Any) -> _ArgumentGroup:
        self._action_groups.append(_ArgumentGroup(self, *args, **settings))
        return self._action_groups[-1]

    def add_subparsers(self, *, action: Any = "parsers", **settings: Any) -> Any:
        if any(hasattr(declared, "add_parser") for declared in self._actions):
            raise ValueError("cannot have multiple subparser arguments")
        section = self._positionals
        if "title" in settings or "description" in settings:
            section = self.add_argument_group(settings.pop("title", "subcommands"), settings.pop("description", None))
        if settings.get("prog") is None:
            before = self._get_positional_actions()
            usage = before and self._get_formatter()._format_usage(None, before, [], "")
            settings["prog"] = usage.strip() if usage else self.prog
        settings.setdefault("parser_class", type(self))
        commands = self._registered.get(("action", action), action)(option_strings=[], **settings)
        section._add_action(commands)
        self._subparsers = section
        return commands

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        return self._without_leftovers(*self.parse_known_args(args, namespace))

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        return self._parse(args, namespace, False)

    def parse_intermixed_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        return self._without_leftovers(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_intermixed_args(
        self, args: Iterable[str] | None = None, namespace: Any = None
    ) -> tuple[Any, list[str]]:
        for action in self._actions:
            if action.nargs in (PARSER, REMAINDER) and not action.option_strings:
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        return self._parse(args, namespace, True)

    def _without_leftovers(self, namespace: Any, leftovers: list[str]) -> Any:
        if leftovers:
            self._reject(ArgumentError(None, f"unrecognized arguments: {' '.join(leftovers)}"))
        return namespace

    def _reject(self, problem: ArgumentError) -> None:
        if not self.exit_on_error:
            raise problem
        self.error(str(problem))

    def _parse(self, args: Iterable[str] | None, namespace: Any, intermixed: bool) -> tuple[Any, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        declared = [(a.dest, a.default) for a in self._actions if a.dest is not SUPPRESS and a.default is not SUPPRESS]
        for dest, default in (*declared, *self._defaults.items()):
            if not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        leftovers = []
        try:
            words = list(self._expanded(sys.argv[1:] if args is None else args))
            leftovers = Scan(self, namespace, words).run(intermixed)
        except ArgumentError as problem:
            self._reject(problem)
        if hasattr(namespace, LEFTOVERS):
            leftovers += getattr(namespace, LEFTOVERS)
            delattr(namespace, LEFTOVERS)
        return namespace, leftovers

    def _expanded(self, words: Iterable[str]) -> Iterator[str]:
        for word in words:
            if not self.fromfile_prefix_chars or not word.startswith(tuple(self.fromfile_prefix_chars)):
                yield word
                continue
            try:
                with open(word[1:], encoding="utf-8", errors="surrogateescape") as file:
                    lines = file.read().splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error)) from None
            for line in lines:
                yield from self._expanded(self.convert_arg_line_to_args(line))

    def convert_arg_line_to_args(self, arg_line: str) -> Iterable[str]:
        return [arg_line]

    def _get_formatter(self) -> Any:
        return self.formatter_class(prog=self.prog)

    def _get_optional_actions(self) -> list[Action]:
        return [action for action in self._actions if action.option_strings]

    def _get_positional_actions(self) -> list[Action]:
        return [action for action in self._actions if not action.option_strings]

    def format_usage(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return formatter.format_help()

    def format_help(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        formatter.add_text(self.description)
        for group in self._action_groups:
            formatter.start_section(group.title)
            formatter.add_text(group.description)
            formatter.add_arguments(group._group_actions)
            formatter.end_section()
        formatter.add_text(self.epilog)
        return formatter.format_help()

    def _print_message(self, message: str | None, file: Any = None) -> None:
        if message:
            (file or sys.stderr).write(message)

    def print_usage(self, file: Any = None) -> None:
        self._print_message(self.format_usage(), file or sys.stdout)

    def print_help(self, file: Any = None) -> None:
        self._print_message(self.format_help(), file or sys.stdout)

    def _warn(self, message: str) -> None:
        self._print_message(f"{self.prog}: warning: {message}\n", sys.stderr)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")


def _unchanged(word: str) -> str:
    return word
