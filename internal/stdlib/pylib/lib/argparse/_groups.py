"""Declaring arguments, on a parser or on one of its groups."""

from ._actions import FileType
from ._terms import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, ArgumentError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._actions import Action

_METAVAR_COUNTS = {None: (1,), OPTIONAL: (1,), ZERO_OR_MORE: (1, 2), ONE_OR_MORE: (2,), PARSER: (1,)}


class _ActionsContainer:
    """The methods common to a parser and its groups. Everything declared is kept by _parser."""

    _parser: Any
    argument_default: Any
    conflict_handler: str
    prefix_chars: str

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        self._parser._registered[registry_name, value] = object

    def set_defaults(self, **kwargs: Any) -> None:
        self._parser._defaults.update(kwargs)
        for action in self._parser._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        declared = [a.default for a in self._parser._actions if a.dest == dest and a.default is not None]
        return declared[0] if declared else self._parser._defaults.get(dest)

    def add_argument(self, *names: str, **settings: Any) -> Any:
        parser = self._parser
        if len(names) > 1 or names and names[0][:1] in tuple(self.prefix_chars):
            settings.update(option_strings=list(names), dest=self._option_dest(names, settings.get("dest")))
        else:
            _declare_positional(names, settings)
        if "default" not in settings:
            if settings["dest"] in parser._defaults:
                settings["default"] = parser._defaults[settings["dest"]]
            elif self.argument_default is not None:
                settings["default"] = self.argument_default
        kind = settings.pop("action", None)
        factory = parser._registered.get(("action", kind), kind)
        if not callable(factory):
            raise ValueError(f"unknown action {kind!r}")
        action = factory(**settings)
        if action.nargs == 0 and not action.option_strings:
            raise ValueError(f"action {kind!r} is not valid for positional arguments")
        _check(action, parser._converter(action))
        self._add_action(action)
        return action

    def _option_dest(self, names: tuple[str, ...], dest: str | None) -> str:
        for name in names:
            if name[:1] not in tuple(self.prefix_chars):
                raise ValueError(f"invalid option string {name!r}: must start with a character {self.prefix_chars!r}")
        if dest is None:
            chosen = next((name for name in names if name[1:2] in tuple(self.prefix_chars)), names[0])
            dest = chosen.lstrip(self.prefix_chars).replace("-", "_")
            if not dest:
                raise TypeError(f"dest= is required for options like {chosen!r}")
        return dest

    def _add_action(self, action: Action) -> None:
        raise NotImplementedError

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _MutuallyExclusiveGroup:
        group = _MutuallyExclusiveGroup(self, required)
        self._parser._mutually_exclusive_groups.append(group)
        return group


def _declare_positional(names: tuple[str, ...], settings: dict[str, Any]) -> None:
    if names and "dest" in settings:
        raise TypeError("dest supplied twice for positional argument, did you mean metavar?")
    if not names and "dest" not in settings:
        raise TypeError("add_argument() missing 1 required positional argument: 'dest'")
    if "required" in settings:
        raise TypeError("'required' is an invalid argument for positionals")
    if settings.get("nargs") == 0:
        raise ValueError("nargs for positionals must be != 0")
    if settings.get("nargs") not in (OPTIONAL, ZERO_OR_MORE, REMAINDER, SUPPRESS):
        settings["required"] = True
    settings.update(option_strings=[], dest=names[0] if names else settings["dest"])


def _check(action: Action, converter: object) -> None:
    if not callable(converter):
        raise TypeError(f"{converter!r} is not callable")
    if converter is FileType:
        raise TypeError(f"{converter!r} is a FileType class object, instance of it must be passed")
    if action.nargs not in (REMAINDER, SUPPRESS):
        if action.nargs not in _METAVAR_COUNTS and not isinstance(action.nargs, int):
            raise ValueError("invalid nargs value")
        counts = _METAVAR_COUNTS.get(action.nargs, (action.nargs,))
        if isinstance(action.metavar, tuple) and len(action.metavar) not in counts:
            raise ValueError("length of metavar tuple does not match nargs")
    if action.help and "%" in action.help:
        try:
            action.help % {**vars(action), "prog": ""}
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError("badly formed help string") from error


class _Group(_ActionsContainer):
    def __init__(self, owner: _ActionsContainer) -> None:
        self._parser = owner._parser
        self.argument_default, self.conflict_handler = owner.argument_default, owner.conflict_handler
        self.prefix_chars = owner.prefix_chars
        self._members: list[Action] = []

    @property
    def _group_actions(self) -> list[Action]:
        """The members that no later argument has displaced."""
        return [action for action in self._members if action in self._parser._actions]

    def add_argument_group(self, *args: object, **settings: object) -> Any:
        raise ValueError("argument groups cannot be nested")


class _ArgumentGroup(_Group):
    """A section of the help."""

    def __init__(
        self, owner: _ActionsContainer, title: str | None = None, description: str | None = None,
        *, argument_default: Any = None, conflict_handler: str | None = None,
    ) -> None:
        super().__init__(owner)
        self.title, self.description = title, description
        self.conflict_handler = conflict_handler or self.conflict_handler
        if argument_default is not None:
            self.argument_default = argument_default

    def _add_action(self, action: Action) -> None:
        options = self._parser._option_string_actions
        taken = [name for name in action.option_strings if name in options]
        if taken and self.conflict_handler == "error":
            raise ArgumentError(action, f"conflicting option string{'s' if taken[1:] else ''}: {', '.join(taken)}")
        for name in taken:
            options[name].option_strings.remove(name)
            if not options[name].option_strings:
                self._parser._actions.remove(options[name])
        options.update(dict.fromkeys(action.option_strings, action))
        self._parser._actions.append(action)
        self._members.append(action)


class _MutuallyExclusiveGroup(_Group):
    def __init__(self, owner: _ActionsContainer, required: bool) -> None:
        super().__init__(owner)
        self._owner = owner
        self.required = required

    def _add_action(self, action: Action) -> None:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._owner._add_action(action)
        self._members.append(action)

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _MutuallyExclusiveGroup:
        raise ValueError("mutually exclusive groups cannot be nested")
