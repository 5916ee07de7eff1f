"""One pass over a command line.

Words are first sorted into options and operands. An option takes the operands right after it. Each run of
other operands is shared among as many of the waiting positional arguments as it can satisfy, the earlier
ones taking all that the later ones can spare.
"""

from ._terms import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    ArgumentTypeError,
    label,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._actions import Action

    # An action (None if unknown), the name that selects it, and the text joined to that name, with any "=".
    Reading = tuple[Action | None, str, str]

_MANY = 1 << 62
_BOUNDS = {
    None: (1, 1), OPTIONAL: (0, 1), ZERO_OR_MORE: (0, _MANY), ONE_OR_MORE: (1, _MANY), REMAINDER: (0, _MANY),
    PARSER: (1, _MANY), SUPPRESS: (0, 0),
}
_SHORTAGES = {None: "expected one argument", OPTIONAL: "expected at most one argument",
              ONE_OR_MORE: "expected at least one argument"}


def _bounds(action: Action) -> tuple[int, int]:
    return _BOUNDS.get(action.nargs) or (action.nargs, action.nargs)


def _shortage(action: Action) -> ArgumentError:
    counted = f"expected {action.nargs} argument{'' if action.nargs == 1 else 's'}"
    return ArgumentError(action, _SHORTAGES.get(action.nargs, counted))


def _looks_negative(word: str) -> bool:
    return word.startswith("-") and word[1:].removeprefix(".")[:1].isdecimal()


class Scan:
    def __init__(self, parser: Any, namespace: Any, words: list[str]) -> None:
        self._parser = parser
        self._namespace = namespace
        self._words = words
        self._divider = words.index("--") if "--" in words else len(words)
        self._readings = [self._read(word) if index < self._divider else [] for index, word in enumerate(words)]
        self._waiting = [action for action in parser._actions if not action.option_strings]
        self._met: set[Action] = set()
        self._given: set[Action] = set()  # met, and not merely left to its default
        self._warned: set[str] = set()
        self._unused: list[int] = []

    def _read(self, word: str) -> list[Reading]:
        """List the options that word might be. An operand has none."""
        options, dashes = self._parser._option_string_actions, self._parser.prefix_chars
        if word in options:
            return [(options[word], word, "")]
        if len(word) < 2 or word[0] not in dashes:
            return []
        stem = word.partition("=")[0]
        if stem in options:
            return [(options[stem], stem, word[len(stem) :])]
        readings: list[Reading] = []
        for name, action in options.items():
            if name == word[:2] and word[1] not in dashes:
                readings.append((action, name, word[2:]))
            elif self._parser.allow_abbrev and name.startswith(stem):
                readings.append((action, name, word[len(stem) :]))
        if readings or " " in word or _looks_negative(word) and not any(map(_looks_negative, options)):
            return readings
        return [(None, word, "")]

    def run(self, intermixed: bool) -> list[str]:
        """Act on the words, and return those that nothing took."""
        position, count = 0, len(self._words)
        put_off: list[int] = []
        while position < count:
            if self._readings[position]:
                position = self._option(position)
                continue
            end = position
            while end < count and not self._readings[end]:
                end += 1
            if intermixed:
                put_off += range(position, end)
                position = end
            else:
                position = self._operands(list(range(position, end)), end)
        self._operands(put_off, count)
        self._finish()
        return [self._words[index] for index in sorted(self._unused)]

    def _option(self, position: int) -> int:
        readings = self._readings[position]
        if len(readings) > 1:
            names = ", ".join([name for _, name, _ in readings])
            raise ArgumentError(None, f"ambiguous option: {self._words[position]} could match {names}")
        action, name, joined = readings[0]
        if action is None:
            self._unused.append(position)
            return position + 1
        dashes = self._parser.prefix_chars
        flags = []  # acted on only once the whole word is known to be sound
        while joined and _bounds(action)[1] == 0:
            if name[1] in dashes or joined[0] in "=" + dashes:
                raise ArgumentError(action, f"ignored explicit argument {joined.removeprefix('=')!r}")
            flags.append((action, name))
            if name[0] + joined[0] not in self._parser._option_string_actions:
                self._words[position] = name[0] + joined
                self._unused.append(position)
                action = None
                break
            name, joined = name[0] + joined[0], joined[1:]
            action = self._parser._option_string_actions[name]
        position += 1
        if action is not None:
            values = [joined.removeprefix("=")] if joined else self._following(action, position)
            if len(values) < _bounds(action)[0]:
                raise _shortage(action)
        for flag, flag_name in flags:
            self._act(flag, [], flag_name)
        if action is None:
            return position
        self._act(action, values, name)
        return position if joined else position + len(values)

    def _following(self, action: Action, start: int) -> list[str]:
        limit = min(self._divider, start + _bounds(action)[1])
        takes_options = action.nargs in (REMAINDER, PARSER) or isinstance(action.nargs, int)
        end = start
        while end < limit and (takes_options or not self._readings[end]):
            end += 1
        return self._words[start:end]

    def _operands(self, run: list[int], end: int) -> int:
        """Share out the words at the indexes in run, which stops at end, and return where to go on."""
        reach = self._reach_of_remainder(len(run), end)
        run += range(end, reach)
        end = reach
        spare = len(run) - (self._divider in run)
        served = []
        for action in self._waiting:
            if _bounds(action)[0] > spare:
                break
            spare -= _bounds(action)[0]
            served.append(action)
        shares: list[tuple[Action, list[str]]] = []
        for action in served:
            if action.nargs in (REMAINDER, PARSER) and not any(_bounds(a)[0] for a in served[len(shares) + 1 :]):
                if action.nargs == PARSER and run[0] == self._divider:
                    del run[0]
                run += range(end, len(self._words))
                size, spare, end = len(run), 0, len(self._words)
            else:
                least, most = _bounds(action)
                size = min(most, least + spare)
                spare -= size - least
                if self._divider in run[: size + 1]:
                    run.remove(self._divider)
            shares.append((action, [self._words[index] for index in run[:size]]))
            del run[:size]
        while end < len(self._words) and shares and not shares[-1][1]:  # its words may come after the next option
            shares.pop()
        del self._waiting[: len(shares)]
        for action, words in shares:
            self._act(action, words, None)
        self._unused += run
        return end

    def _reach_of_remainder(self, operands: int, end: int) -> int:
        """Return where a run stops if a REMAINDER takes options too, but leaves operands for those after it."""
        for place, action in enumerate(self._waiting):
            least, most = _bounds(action)
            operands -= least
            if action.nargs == REMAINDER and operands >= 0:
                needed = sum([_bounds(later)[0] for later in self._waiting[place + 1 :]])
                ends = range(len(self._words), end, -1) if needed else ()
                return next((stop for stop in ends if not any(self._readings[max(stop - needed, 0) : stop])), end)
            if least != most:
                break
        return end

    def _act(self, action: Action, words: list[str], name: str | None) -> None:
        self._met.add(action)
        values = self._values(action, words)
        if name is not None or words:
            self._given.add(action)
            for group in self._parser._mutually_exclusive_groups:
                for rival in group._members if action in group._members else ():
                    if rival is not action and rival in self._given:
                        raise ArgumentError(action, f"not allowed with argument {label(rival)}")
            if action.deprecated and (name or action.dest) not in self._warned:
                self._warned.add(name or action.dest)
                self._parser._warn(f"{'option' if name else 'argument'} '{name or action.dest}' is deprecated")
        if values is not SUPPRESS:
            action(self._parser, self._namespace, values, name)

    def _values(self, action: Action, words: list[str]) -> Any:
        nargs = action.nargs
        if nargs == SUPPRESS:
            return SUPPRESS
        if nargs == OPTIONAL and not words:
            value = action.const if action.option_strings else action.default
            return self._convert(action, value) if isinstance(value, str) and value is not SUPPRESS else value
        if nargs == ZERO_OR_MORE and not words and not action.option_strings and action.default is not None:
            return action.default
        values = [self._convert(action, word) for word in words]
        if action.choices is not None and nargs != REMAINDER:
            for value in values[:1] if nargs == PARSER else values:
                self._check_choice(action, value)
        return values[0] if nargs in (None, OPTIONAL) else values

    def _convert(self, action: Action, word: str) -> Any:
        try:
            return self._parser._converter(action)(word)
        except ArgumentTypeError as error:
            raise ArgumentError(action, str(error)) from error
        except (TypeError, ValueError) as error:
            kind = getattr(action.type, "__name__", repr(action.type))
            raise ArgumentError(action, f"invalid {kind} value: {word!r}") from error

    def _check_choice(self, action: Action, value: Any) -> None:
        choices = list(action.choices) if isinstance(action.choices, str) else action.choices
        if value in choices:
            return
        hint = ""
        if self._parser.suggest_on_error and all(isinstance(word, str) for word in (value, *choices)):
            from difflib import get_close_matches

            hint = "".join([f", maybe you meant {guess!r}?" for guess in get_close_matches(value, choices, 1)])
        listed = ", ".join([repr(str(choice)) for choice in choices])
        raise ArgumentError(action, f"invalid choice: {str(value)!r}{hint} (choose from {listed})")

    def _finish(self) -> None:
        unmet = [action for action in self._parser._actions if action not in self._met]
        for action in unmet:
            default = action.default
            untouched = getattr(self._namespace, action.dest, None) is default
            if untouched and not action.required and isinstance(default, str):
                setattr(self._namespace, action.dest, self._convert(action, default))
        if missing := [str(label(action)) for action in unmet if action.required]:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for group in self._parser._mutually_exclusive_groups:
            if group.required and self._given.isdisjoint(group._members):
                names = [str(label(action)) for action in group._group_actions if action.help is not SUPPRESS]
                raise ArgumentError(None, f"one of the arguments {' '.join(names)} is required")
