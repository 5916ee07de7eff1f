"""Collections of options, and the reading of a command line."""

import sys

from ._help import IndentedHelpFormatter
from ._options import (
    NO_DEFAULT,
    SUPPRESS_HELP,
    SUPPRESS_USAGE,
    AmbiguousOptionError,
    BadOptionError,
    Option,
    OptionConflictError,
    OptionValueError,
    Values,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "optparse"


class OptionContainer:
    """A list of options. A parser and its groups share the tables of names and of defaults."""

    def __init__(self, option_class: Any, conflict_handler: str, description: str | None) -> None:
        self.option_class, self.description = option_class, description
        self.set_conflict_handler(conflict_handler)
        self.option_list: list[Any] = []
        self._short_opt: dict[str, Any] = {}
        self._long_opt: dict[str, Any] = {}
        self.defaults: dict[str, Any] = {}

    def set_conflict_handler(self, handler: str) -> None:
        if handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value {handler!r}")
        self.conflict_handler = handler

    def set_description(self, description: str | None) -> None:
        self.description = description

    def get_description(self) -> str | None:
        return self.description

    def destroy(self) -> None:
        """Do nothing: cycles need no breaking."""

    def __table(self, name: str) -> dict[str, Any]:
        return self._short_opt if len(name) == 2 else self._long_opt

    def add_option(self, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(args[0], str) and (args[1:] or kwargs):
            raise TypeError("invalid arguments")
        option = self.option_class(*args, **kwargs) if isinstance(args[0], str) else args[0]
        if not isinstance(option, Option):
            raise TypeError(f"not an Option instance: {option!r}")
        self.__admit(option)
        return option

    def __admit(self, option: Any) -> None:
        names = option._short_opts + option._long_opts
        taken = [name for name in names if self.has_option(name)]
        if taken and self.conflict_handler == "error":
            raise OptionConflictError(f"conflicting option string(s): {', '.join(taken)}", option)
        for name in taken:
            loser = self.get_option(name)
            (loser._short_opts if len(name) == 2 else loser._long_opts).remove(name)
            if not loser._short_opts + loser._long_opts:
                loser.container.option_list.remove(loser)
        for name in names:
            self.__table(name)[name] = option
        self.option_list.append(option)
        option.container = self
        if option.dest is not None:
            default = self.defaults.get(option.dest) if option.default is NO_DEFAULT else option.default
            self.defaults[option.dest] = default

    def add_options(self, option_list: Any) -> None:
        for option in option_list:
            self.add_option(option)

    def get_option(self, opt_str: str) -> Any:
        return self.__table(opt_str).get(opt_str)

    def has_option(self, opt_str: str) -> bool:
        return opt_str in self.__table(opt_str)

    def remove_option(self, opt_str: str) -> None:
        if (option := self.get_option(opt_str)) is None:
            raise ValueError(f"no such option {opt_str!r}")
        for name in option._short_opts + option._long_opts:
            del self.__table(name)[name]
        option.container.option_list.remove(option)

    def format_option_help(self, formatter: Any) -> str:
        return "".join([formatter.format_option(o) for o in self.option_list if o.help is not SUPPRESS_HELP])

    def format_description(self, formatter: Any) -> str:
        return formatter.format_description(self.get_description())


class OptionGroup(OptionContainer):
    """Options that the help shows under a title."""

    def __init__(self, parser: OptionParser, title: str, description: str | None = None) -> None:
        super().__init__(parser.option_class, parser.conflict_handler, description)
        self.parser, self.title = parser, title
        self._short_opt, self._long_opt, self.defaults = parser._short_opt, parser._long_opt, parser.defaults

    def set_title(self, title: str) -> None:
        self.title = title

    def format_help(self, formatter: Any) -> str:
        heading = formatter.format_heading(self.title)
        formatter.indent()
        parts = [self.format_description(formatter)] if self.description else []
        parts += [self.format_option_help(formatter)] if self.option_list else []
        formatter.dedent()
        return heading + "\n".join(parts)


class OptionParser(OptionContainer):
    standard_option_list: list[Option] = []

    def __init__(
        self, usage: str | None = None, option_list: Any = None, option_class: Any = Option, version: str | None = None,
        conflict_handler: str = "error", description: str | None = None, formatter: Any = None,
        add_help_option: bool = True, prog: str | None = None, epilog: str | None = None,
    ) -> None:
        OptionContainer.__init__(self, option_class, conflict_handler, description)
        self.set_usage(usage)
        self.prog, self.version, self.epilog = prog, version, epilog
        self.allow_interspersed_args = self.process_default_values = True
        self.formatter = formatter or IndentedHelpFormatter()
        self.formatter.set_parser(self)
        self.option_groups: list[OptionGroup] = []
        self.rargs: Any = None
        self.largs: Any = None
        self.values: Any = None
        self.add_options([*self.standard_option_list, *(option_list or ())])
        if version:
            self.add_option("--version", action="version", help="show program's version number and exit")
        if add_help_option:
            self.add_option("-h", "--help", action="help", help="show this help message and exit")

    def set_usage(self, usage: str | None) -> None:
        text = "%prog [options]" if usage is None else usage
        self.usage = None if text is SUPPRESS_USAGE else text[7:] if text.lower().startswith("usage: ") else text

    def enable_interspersed_args(self) -> None:
        self.allow_interspersed_args = True

    def disable_interspersed_args(self) -> None:
        self.allow_interspersed_args = False

    def set_process_default_values(self, process: bool) -> None:
        self.process_default_values = process

    def set_default(self, dest: str, value: Any) -> None:
        self.defaults[dest] = value

    def set_defaults(self, **kwargs: Any) -> None:
        self.defaults.update(kwargs)

    def _get_all_options(self) -> list[Any]:
        return [option for container in (self, *self.option_groups) for option in container.option_list]

    def get_default_values(self) -> Values:
        defaults = dict(self.defaults)
        for option in self._get_all_options() if self.process_default_values else ():
            if isinstance(defaults.get(option.dest), str):
                defaults[option.dest] = option.check_value(option.get_opt_string(), defaults[option.dest])
        return Values(defaults)

    def add_option_group(self, *args: Any, **kwargs: Any) -> OptionGroup:
        group = OptionGroup(self, *args, **kwargs) if isinstance(args[0], str) else args[0]
        if not isinstance(group, OptionGroup):
            raise TypeError(f"not an OptionGroup instance: {group!r}")
        if group.parser is not self:
            raise ValueError("invalid OptionGroup (wrong parser)")
        self.option_groups.append(group)
        return group

    def get_option_group(self, opt_str: str) -> Any:
        option = self.get_option(opt_str)
        return None if option is None or option.container is self else option.container

    def parse_args(self, args: list[str] | None = None, values: Any = None) -> tuple[Any, list[str]]:
        """Return the values of the options, and the other arguments. Callbacks may change rargs and largs."""
        self.rargs, self.largs = list(sys.argv[1:] if args is None else args), []
        self.values = self.get_default_values() if values is None else values
        try:
            self._process_args(self.largs, self.rargs, self.values)
        except (BadOptionError, OptionValueError) as error:
            self.error(str(error))
        return self.check_values(self.values, self.largs + self.rargs)

    def check_values(self, values: Any, args: list[str]) -> tuple[Any, list[str]]:
        return values, args

    def _process_args(self, largs: list[str], rargs: list[str], values: Any) -> None:
        while rargs and (self.allow_interspersed_args or rargs[0].startswith("-") and rargs[0] != "-"):
            word = rargs.pop(0)
            if word == "--":
                return
            if word.startswith("--"):
                name, equals, attached = word.partition("=")
                self.__apply(self._match_long_opt(name), [attached] if equals else [], rargs, values)
            elif word.startswith("-") and word != "-":
                self.__apply_cluster(word[1:], rargs, values)
            else:
                largs.append(word)

    def _match_long_opt(self, opt: str) -> str:
        names = [opt] if opt in self._long_opt else sorted([name for name in self._long_opt if name.startswith(opt)])
        if len(names) != 1:
            raise AmbiguousOptionError(opt, names) if names else BadOptionError(opt)
        return names[0]

    def __apply_cluster(self, letters: str, rargs: list[str], values: Any) -> None:
        for index, letter in enumerate(letters, 1):
            if (option := self._short_opt.get(f"-{letter}")) is None:
                raise BadOptionError(f"-{letter}")
            if option.takes_value():
                return self.__apply(f"-{letter}", [letters[index:]] if letters[index:] else [], rargs, values)
            self.__apply(f"-{letter}", [], rargs, values)

    def __apply(self, name: str, attached: list[str], rargs: list[str], values: Any) -> None:
        option = self.get_option(name)
        value: Any = None
        if option.takes_value():
            rargs[:0], count = attached, option.nargs
            if len(rargs) < count:
                self.error(f"{name} option requires {count} argument{'s' * (count != 1)}")
            value = rargs[0] if count == 1 else tuple(rargs[:count])
            del rargs[:count]
        elif attached:
            self.error(f"{name} option does not take a value")
        option.process(name, value, values, self)

    def get_prog_name(self) -> str:
        return sys.argv[0].rpartition("/")[2] if self.prog is None else self.prog

    def expand_prog_name(self, s: str) -> str:
        return s.replace("%prog", self.get_prog_name())

    def get_description(self) -> str | None:
        return self.description and self.expand_prog_name(self.description)

    def get_usage(self) -> str:
        return self.formatter.format_usage(self.expand_prog_name(self.usage)) if self.usage else ""

    def get_version(self) -> str:
        return self.expand_prog_name(self.version or "")

    def print_usage(self, file: Any = None) -> None:
        if self.usage:
            print(self.get_usage(), file=file)

    def print_version(self, file: Any = None) -> None:
        if self.version:
            print(self.get_version(), file=file)

    def format_option_help(self, formatter: Any = None) -> str:
        formatter = formatter or self.formatter
        formatter.store_option_strings(self)
        heading = formatter.format_heading("Options")
        formatter.indent()
        parts = [OptionContainer.format_option_help(self, formatter)] if self.option_list else []
        parts += [group.format_help(formatter) for group in self.option_groups]
        formatter.dedent()
        return heading + "\n".join(parts) if parts else ""

    def format_epilog(self, formatter: Any) -> str:
        return formatter.format_epilog(self.epilog)

    def format_help(self, formatter: Any = None) -> str:
        formatter = formatter or self.formatter
        usage = self.get_usage() + "\n" if self.usage else ""
        description = self.format_description(formatter) + "\n" if self.description else ""
        return usage + description + self.format_option_help(formatter) + self.format_epilog(formatter)

    def print_help(self, file: Any = None) -> None:
        (file or sys.stdout).write(self.format_help())

    def exit(self, status: int = 0, msg: str | None = None) -> NoReturn:
        sys.stderr.write(msg or "")
        sys.exit(status)

    def error(self, msg: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.get_prog_name()}: error: {msg}\n")
