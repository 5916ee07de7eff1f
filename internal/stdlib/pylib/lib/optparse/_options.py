"""One option: its declaration, the conversion of its value, and its action."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "optparse"

SUPPRESS_HELP, SUPPRESS_USAGE, NO_DEFAULT = "SUPPRESSHELP", "SUPPRESSUSAGE", ("NO", "DEFAULT")


class OptParseError(Exception):
    def __init__(self, msg: str) -> None:
        self.msg = msg

    def __str__(self) -> str:
        return self.msg


class OptionError(OptParseError):
    """An option is wrongly declared."""

    def __init__(self, msg: str, option: object) -> None:
        self.msg, self.option_id = msg, str(option)

    def __str__(self) -> str:
        return f"option {self.option_id}: {self.msg}" if self.option_id else self.msg


class OptionConflictError(OptionError):
    """Two options have one name."""


class OptionValueError(OptParseError):
    """The command line gives an option a bad value."""


class BadOptionError(OptParseError):
    """The command line has an unknown option."""

    def __init__(self, opt_str: str) -> None:
        self.opt_str, self.msg = opt_str, f"no such option: {opt_str}"


class AmbiguousOptionError(BadOptionError):
    def __init__(self, opt_str: str, possibilities: list[str]) -> None:
        self.opt_str, self.possibilities = opt_str, possibilities
        self.msg = f"ambiguous option: {opt_str} ({', '.join(possibilities)}?)"


class Values:
    """The values of options, as attributes."""

    def __init__(self, defaults: dict[str, Any] | None = None) -> None:
        Values._update_loose(self, defaults or {})

    def __str__(self) -> str:
        return str(vars(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}: {self}>"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (Values, dict)):
            return vars(self) == (other if isinstance(other, dict) else vars(other))
        return NotImplemented

    def _update_loose(self, dict: Any) -> None:
        vars(self).update(dict)

    def _update_careful(self, dict: Any) -> None:
        self._update_loose({name: dict[name] for name in dir(self) if dict.get(name) is not None})

    def ensure_value(self, attr: str, value: Any) -> Any:
        if getattr(self, attr, None) is None:
            setattr(self, attr, value)
        return getattr(self, attr)


def _integer(text: str) -> int:
    return int(text, {"0x": 16, "0b": 2}.get(text[:2].lower(), 8 if text[:1] == "0" else 10))


_NUMBERS: dict[str, Any] = {
    "int": (_integer, "integer"), "long": (_integer, "integer"), "float": (float, "floating-point"),
    "complex": (complex, "complex"),
}


def check_builtin(option: Any, opt: str, value: str) -> Any:
    convert, noun = _NUMBERS[option.type]
    try:
        return convert(value)
    except ValueError:
        raise OptionValueError(f"option {opt}: invalid {noun} value: {value!r}") from None


def check_choice(option: Any, opt: str, value: str) -> str:
    if value not in option.choices:
        choices = ", ".join(map(repr, option.choices))
        raise OptionValueError(f"option {opt}: invalid choice: {value!r} (choose from {choices})")
    return value


class Option:
    """An option. A subclass adds types and actions by extending the tuples below."""

    ATTRS = "action type dest default nargs const choices callback callback_args callback_kwargs help metavar".split()
    STORE_ACTIONS = "store", "store_const", "store_true", "store_false", "append", "append_const", "count"
    ACTIONS = *STORE_ACTIONS, "callback", "help", "version"
    ALWAYS_TYPED_ACTIONS = "store", "append"
    TYPED_ACTIONS = *ALWAYS_TYPED_ACTIONS, "callback"
    CONST_ACTIONS = "store_const", "append_const"
    TYPES = "string", "int", "long", "float", "complex", "choice"
    TYPE_CHECKER: dict[str, Any] = {**dict.fromkeys(_NUMBERS, check_builtin), "choice": check_choice}

    def __init__(self: Any, *opts: str, **attrs: Any) -> None:
        vars(self).update(_short_opts=[], _long_opts=[])
        if not any(opts):
            raise TypeError("at least one option string must be supplied")
        for name in filter(None, opts):
            self.__add_name(name)
        for name in self.ATTRS:
            setattr(self, name, attrs.pop(name, NO_DEFAULT if name == "default" else None))
        if attrs:
            raise OptionError(f"invalid keyword arguments: {', '.join(sorted(attrs))}", self)
        self.action = "store" if self.action is None else self.action
        if self.type is not None:
            self.type = getattr(self.type, "__name__", self.type)
            self.type = "string" if self.type == "str" else self.type
        elif self.action in self.ALWAYS_TYPED_ACTIONS:
            self.type = "string" if self.choices is None else "choice"
        if problem := self.__problem():
            raise OptionError(problem, self)
        if self.dest is None and (self.action in self.STORE_ACTIONS or self.type is not None):
            self.dest = self._long_opts[0][2:].replace("-", "_") if self._long_opts else self._short_opts[0][1]
        if self.nargs is None and self.action in self.TYPED_ACTIONS:
            self.nargs = 1

    def __add_name(self: Any, name: str) -> None:
        if len(name) < 2:
            raise OptionError(f"invalid option string {name!r}: must be at least two characters long", self)
        if len(name) == 2 and (name[0] != "-" or name[1] == "-"):
            form = "must be of the form -x, (x any non-dash char)"
            raise OptionError(f"invalid short option string {name!r}: {form}", self)
        if len(name) > 2 and (name[:2] != "--" or name[2] == "-"):
            raise OptionError(f"invalid long option string {name!r}: must start with --, followed by non-dash", self)
        (self._short_opts if len(name) == 2 else self._long_opts).append(name)

    def __problem(self: Any) -> str | None:
        action, is_typed, calls = self.action, self.action in self.TYPED_ACTIONS, self.action == "callback"
        rules = [
            (action not in self.ACTIONS, f"invalid action: {action!r}"),
            (self.type not in (None, *self.TYPES), f"invalid option type: {self.type!r}"),
            (self.type is not None and not is_typed, f"must not supply a type for action {action!r}"),
            (self.type == "choice" and self.choices is None, "must supply a list of choices for type 'choice'"),
            (self.type != "choice" and self.choices is not None, f"must not supply choices for type {self.type!r}"),
            (
                not isinstance(self.choices, (tuple, list, type(None))),
                f"choices must be a list of strings ('{type(self.choices).__name__}' supplied)",
            ),
            (
                self.const is not None and action not in self.CONST_ACTIONS,
                f"'const' must not be supplied for action {action!r}",
            ),
            (self.nargs is not None and not is_typed, f"'nargs' must not be supplied for action {action!r}"),
            (calls and not callable(self.callback), f"callback not callable: {self.callback!r}"),
            (not calls and self.callback is not None, f"callback supplied ({self.callback!r}) for non-callback option"),
        ]
        for name, kind in ("callback_args", tuple), ("callback_kwargs", dict):
            if (given := getattr(self, name)) is not None:
                rules.append((not calls, f"{name} supplied for non-callback option"))
                demand = f"{name}, if supplied, must be a {kind.__name__}: not {given!r}"
                rules.append((not isinstance(given, kind), demand))
        return next((text for is_broken, text in rules if is_broken), None)

    def __str__(self: Any) -> str:
        return "/".join(self._short_opts + self._long_opts)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}: {self}>"

    def takes_value(self: Any) -> bool:
        return self.type is not None

    def get_opt_string(self: Any) -> str:
        return (self._long_opts or self._short_opts)[0]

    def check_value(self: Any, opt: str, value: Any) -> Any:
        return self.TYPE_CHECKER[self.type](self, opt, value) if self.type in self.TYPE_CHECKER else value

    def convert_value(self: Any, opt: str, value: Any) -> Any:
        if value is None:
            return None
        return self.check_value(opt, value) if self.nargs == 1 else tuple([self.check_value(opt, v) for v in value])

    def process(self: Any, opt: str, value: Any, values: Any, parser: Any) -> Any:
        return self.take_action(self.action, self.dest, opt, self.convert_value(opt, value), values, parser)

    def take_action(self: Any, action: str, dest: str, opt: str, value: Any, values: Any, parser: Any) -> int:
        if action not in Option.ACTIONS:
            raise ValueError(f"unknown action {self.action!r}")
        verb, _, what = action.partition("_")
        operand = {"": value, "const": self.const, "true": True, "false": False}[what]
        if verb == "store":
            setattr(values, dest, operand)
        elif verb == "append":
            values.ensure_value(dest, []).append(operand)
        elif verb == "count":
            setattr(values, dest, values.ensure_value(dest, 0) + 1)
        elif verb == "callback":
            self.callback(self, opt, value, parser, *(self.callback_args or ()), **(self.callback_kwargs or {}))
        else:
            getattr(parser, f"print_{verb}")()
            parser.exit()
        return 1
