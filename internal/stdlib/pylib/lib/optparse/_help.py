"""Lays out the help."""

import os

from ._options import NO_DEFAULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "optparse"

_NARROWEST_TEXT = 11


class HelpFormatter:
    """The layout of options and paragraphs. A subclass supplies format_usage and format_heading."""

    NO_DEFAULT_VALUE = "none"

    def __init__(self, indent_increment: int, max_help_position: int, width: int | None, short_first: int) -> None:
        if width is None:
            columns = os.environ.get("COLUMNS", "")
            width = (int(columns) if columns.isdecimal() else 80) - 2
        self.indent_increment, self.width, self.short_first = indent_increment, width, short_first
        self.help_position = self.max_help_position = min(max_help_position, max(width - 20, 2 * indent_increment))
        self.current_indent = self.level = 0
        self.parser: Any = None
        self.default_tag = "%default"
        self.option_strings: dict[Any, str] = {}
        self._short_delimiter, self._long_delimiter = " ", "="

    def set_parser(self, parser: Any) -> None:
        self.parser = parser

    def set_short_opt_delimiter(self, delim: str) -> None:
        self._short_delimiter = delim

    def set_long_opt_delimiter(self, delim: str) -> None:
        self._long_delimiter = delim

    def indent(self) -> None:
        self.current_indent, self.level = self.current_indent + self.indent_increment, self.level + 1

    def dedent(self) -> None:
        self.current_indent, self.level = self.current_indent - self.indent_increment, self.level - 1

    def _format_text(self, text: str) -> str:
        from textwrap import fill

        margin, width = " " * self.current_indent, max(self.width - self.current_indent, _NARROWEST_TEXT)
        return fill(text, width, initial_indent=margin, subsequent_indent=margin)

    def format_description(self, description: str | None) -> str:
        return f"{self._format_text(description)}\n" if description else ""

    def format_epilog(self, epilog: str | None) -> str:
        return f"\n{self._format_text(epilog)}\n" if epilog else ""

    def expand_default(self, option: Any) -> str:
        if self.parser is None or not self.default_tag:
            return option.help
        default = self.parser.defaults.get(option.dest)
        is_absent = default is None or default is NO_DEFAULT
        return option.help.replace(self.default_tag, self.NO_DEFAULT_VALUE if is_absent else str(default))

    def format_option_strings(self, option: Any) -> str:
        operand = (option.metavar or option.dest.upper()) if option.takes_value() else ""
        short = [name + (operand and self._short_delimiter + operand) for name in option._short_opts]
        long = [name + (operand and self._long_delimiter + operand) for name in option._long_opts]
        return ", ".join(short + long if self.short_first else long + short)

    def store_option_strings(self, parser: Any) -> None:
        """Name every option, and choose the column at which help starts."""
        widest = 0
        for container in parser, *parser.option_groups:
            margin = self.current_indent + self.indent_increment * (1 if container is parser else 2)
            for option in container.option_list:
                self.option_strings[option] = self.format_option_strings(option)
                widest = max(widest, margin + len(self.option_strings[option]))
        self.help_position = min(widest + 2, self.max_help_position)
        self.help_width = max(self.width - self.help_position, _NARROWEST_TEXT)

    def format_option(self, option: Any) -> str:
        from textwrap import wrap

        heading, column = " " * self.current_indent + self.option_strings[option], self.help_position
        lines = wrap(self.expand_default(option), self.help_width) if option.help else []
        if len(heading) + 2 <= column:
            heading, lines = heading.ljust(column) + "".join(lines[:1]), lines[1:]
        return "".join([f"{heading}\n", *[f"{' ' * column}{line}\n" for line in lines]])


class IndentedHelpFormatter(HelpFormatter):
    def __init__(
        self, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None, short_first: int = 1
    ) -> None:
        super().__init__(indent_increment, max_help_position, width, short_first)

    def format_usage(self, usage: str) -> str:
        return f"Usage: {usage}\n"

    def format_heading(self, heading: str) -> str:
        return f"{' ' * self.current_indent}{heading}:\n"


class TitledHelpFormatter(HelpFormatter):
    def __init__(
        self, indent_increment: int = 0, max_help_position: int = 24, width: int | None = None, short_first: int = 0
    ) -> None:
        super().__init__(indent_increment, max_help_position, width, short_first)

    def format_usage(self, usage: str) -> str:
        return f"{self.format_heading('Usage')}  {usage}\n"

    def format_heading(self, heading: str) -> str:
        return f"{heading}\n{'=-'[self.level] * len(heading)}\n"
