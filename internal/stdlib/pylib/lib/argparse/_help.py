"""Usage and help as text. Scripts customise it by overriding the methods whose names start with an underscore."""

import os
import textwrap
from itertools import chain

from ._terms import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ._actions import Action

_SHAPES = {
    None: "{0}", OPTIONAL: "[{0}]", ZERO_OR_MORE: "[{0} ...]", ONE_OR_MORE: "{0} [{1} ...]", REMAINDER: "...",
    PARSER: "{0} ...", SUPPRESS: "",
}
_NARROWEST_TEXT = 11


def _flow(words: list[str], start: int, indent: int, width: int) -> list[str]:
    """Fill lines with words, the first from column start and the others from column indent."""
    lines: list[str] = []
    for word in words:
        if lines and (indent if lines[1:] else start) + len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def _tidy(text: str) -> str:
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return text.strip("\n") + "\n" if text else ""


def _squeezed(text: str) -> str:
    return " ".join([word for word in text.translate(dict.fromkeys(range(9, 14), 32)).split(" ") if word])


class HelpFormatter:
    __module__ = "argparse"

    def __init__(
        self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None,
        color: bool = True,
    ) -> None:
        if width is None:
            columns = os.environ.get("COLUMNS", "")
            width = (columns.isdecimal() and int(columns) or 80) - 2
        self._prog, self._indent_increment, self._width = prog, indent_increment, width
        self._max_help_position = min(max_help_position, max(width - 20, 2 * indent_increment))
        self._current_indent = self._action_max_length = 0
        # The items of the page and of each open section. They are laid out last, when the widest is known.
        self._open: list[list[tuple[Any, Any]]] = [[]]

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def _add_item(self, func: Any, args: Any) -> None:
        self._open[-1].append((func, args))

    def start_section(self, heading: str | None) -> None:
        items: list[tuple[Any, Any]] = []
        self._add_item(self._format_section, (heading, items))
        self._open.append(items)
        self._indent()

    def end_section(self) -> None:
        self._open.pop()
        self._dedent()

    def add_text(self, text: str | None) -> None:
        if text is not None and text is not SUPPRESS:
            self._add_item(self._format_text, (text,))

    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None = None) -> None:
        if usage is not SUPPRESS:
            self._add_item(self._format_usage, (usage, actions, groups, prefix))

    def add_argument(self, action: Action) -> None:
        if action.help is not SUPPRESS:
            for row in chain([action], self._iter_indented_subactions(action)):
                width = self._current_indent + len(self._format_action_invocation(row))
                self._action_max_length = max(self._action_max_length, width)
            self._add_item(self._format_action, (action,))

    def add_arguments(self, actions: Any) -> None:
        for action in actions:
            self.add_argument(action)

    def format_help(self) -> str:
        return _tidy(self._join_parts([func(*args) for func, args in self._open[0]]))

    def _join_parts(self, part_strings: Any) -> str:
        return "".join([part for part in part_strings if part and part is not SUPPRESS])

    def _format_section(self, heading: str | None, items: list[tuple[Any, Any]]) -> str:
        title = "" if heading in (None, SUPPRESS) else f"{' ' * self._current_indent}{heading}:\n"
        self._indent()
        body = self._join_parts([func(*args) for func, args in items])
        self._dedent()
        return body and f"\n{title}{body}\n"

    def _iter_indented_subactions(self, action: Action) -> Iterator[Action]:
        self._indent()
        yield from getattr(action, "_choices_actions", ())
        self._dedent()

    def _metavar_formatter(self, action: Action, default_metavar: str) -> Any:
        names = _placeholders(action, default_metavar)
        return lambda count: names if isinstance(action.metavar, tuple) else names * count

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return textwrap.fill(_squeezed(text), width, initial_indent=indent, subsequent_indent=indent)

    def _split_lines(self, text: str, width: int) -> list[str]:
        return textwrap.wrap(_squeezed(text), width)

    def _get_help_string(self, action: Action) -> str:
        return action.help or ""

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest

    def _format_args(self, action: Action, default_metavar: str) -> str:
        names = self._metavar_formatter(action, default_metavar)(1)
        if isinstance(action.nargs, int):
            return " ".join(names if len(names) > 1 else names * action.nargs)
        if action.nargs == ZERO_OR_MORE and len(names) == 2:
            return "[{} [{} ...]]".format(*names)
        return _SHAPES[action.nargs].format(names[0], names[-1])

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            return " ".join(self._metavar_formatter(action, self._get_default_metavar_for_positional(action))(1))
        names = ", ".join(action.option_strings)
        return names if action.nargs == 0 else f"{names} {self.operands(action)}"

    def operands(self, action: Action) -> str:
        if action.option_strings:
            return self._format_args(action, self._get_default_metavar_for_optional(action))
        return self._format_args(action, self._get_default_metavar_for_positional(action))

    def _format_text(self, text: str) -> str:
        if "%(prog)" in text:
            text %= {"prog": self._prog}
        indent = self._current_indent
        return self._fill_text(text, max(self._width - indent, _NARROWEST_TEXT), " " * indent) + "\n\n"

    def synopsis(self, action: Action, alone: bool) -> str:
        if not action.option_strings:
            text = self.operands(action)
            return text[1:-1] if not alone and text.startswith("[") and text.endswith("]") else text
        text = action.format_usage() if action.nargs == 0 else f"{action.option_strings[0]} {self.operands(action)}"
        return f"[{text}]" if alone and not action.required else text

    def synopses(self, actions: list[Action], groups: list[Any]) -> tuple[list[str], list[str]]:
        """Return the words of the usage line for options and for positional arguments. No line breaks inside one."""
        shown = [action for action in actions if action.help is not SUPPRESS]
        rivals = {}
        for group in groups:
            members = [action for action in group._members if action in shown]
            rivals.update(dict.fromkeys(members, (group, sorted(members, key=lambda a: not a.option_strings))))
        options: list[str] = []
        positionals: list[str] = []
        for action in shown:
            group, members = rivals.get(action, (None, [action]))
            # A group stands where its first positional argument does, or else its first option.
            if action is not next((member for member in members if not member.option_strings), members[0]):
                continue
            if len(members) == 1 and not action.option_strings:
                group = None
            words = [self.synopsis(member, group is None) for member in members]
            if group is not None:
                brackets = "[]" if not group.required else "()" if len(words) > 1 else ("", "")
                words = [f"{word} |" for word in words[:-1]] + [words[-1] + brackets[1]]
                words[0] = brackets[0] + words[0]
            (options if action.option_strings else positionals).extend(filter(None, words))
        return options, positionals

    def _format_usage(self, usage: str | None, actions: list[Action], groups: list[Any], prefix: str | None) -> str:
        prefix = "usage: " if prefix is None else prefix
        if usage is not None:
            return prefix + usage % {"prog": self._prog} + "\n\n"
        options, positionals = self.synopses(actions, groups)
        head, width = prefix + self._prog, self._width
        whole = " ".join([head, *options, *positionals])
        if len(whole) <= width:
            return whole + "\n\n"
        if len(head) <= 0.75 * width:
            indent = len(head) + 1
            lines = _flow([head, *(options or positionals)], 0, indent, width)
            lines += _flow(positionals if options else [], indent, indent, width)
        else:
            indent = len(prefix)
            lines = _flow(options + positionals, indent, indent, width)
            if len(lines) > 1:
                lines = _flow(options, indent, indent, width) + _flow(positionals, indent, indent, width)
            lines.insert(0, head)
        return ("\n" + " " * indent).join(lines) + "\n\n"

    def _expand_help(self, action: Action) -> str:
        text = self._get_help_string(action)
        if "%" not in text:
            return text
        fields = {key: getattr(item, "__name__", item) for key, item in vars(action).items() if item is not SUPPRESS}
        if action.choices is not None:
            fields["choices"] = ", ".join(map(str, action.choices))
        return text % {**fields, "prog": self._prog}

    def _format_action(self, action: Action) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        heading = " " * self._current_indent + self._format_action_invocation(action)
        lines = []
        if action.help and action.help.strip():
            lines = self._split_lines(self._expand_help(action), max(self._width - column, _NARROWEST_TEXT))
        if action.help and len(heading) + 2 <= column:
            heading = heading.ljust(column) + "".join(lines[:1])
            del lines[:1]
        inner = [self._format_action(row) for row in self._iter_indented_subactions(action) if row.help is not SUPPRESS]
        return "".join([f"{heading}\n", *[f"{' ' * column}{line}\n" for line in lines], *inner])


def _placeholders(action: Action, default: str) -> tuple[str, ...]:
    if action.metavar is not None:
        return action.metavar if isinstance(action.metavar, tuple) else (action.metavar,)
    return (default if action.choices is None else f"{{{','.join(map(str, action.choices))}}}",)


class RawDescriptionHelpFormatter(HelpFormatter):
    __module__ = "argparse"

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    __module__ = "argparse"

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    __module__ = "argparse"

    def _get_help_string(self, action: Action) -> str:
        text = action.help or ""
        may_default = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        if may_default and not action.required and action.default is not SUPPRESS and "%(default)" not in text:
            return text + " (default: %(default)s)"
        return text


class MetavarTypeHelpFormatter(HelpFormatter):
    __module__ = "argparse"

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.type.__name__

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
