"""Command-line options, read as C's getopt reads them."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

__all__ = ["GetoptError", "error", "getopt", "gnu_getopt"]


class GetoptError(Exception):
    def __init__(self, msg: str, opt: str = "") -> None:
        super().__init__(msg, opt)
        self.msg, self.opt = msg, opt

    def __str__(self) -> str:
        return self.msg


error = GetoptError


def _required(option: str, rest: Iterator[str], name: str) -> str:
    for value in rest:
        return value
    raise GetoptError(f"option {option} requires argument", name)


def _long_option(word: str, specs: list[str], rest: Iterator[str]) -> tuple[str, str]:
    """A spec ends with = if the option needs a value, and with =? if it may have one."""
    given, equals, value = word.partition("=")
    matches = [spec for spec in specs if spec.startswith(given)]
    exact = [given + ending for ending in ("", "=", "=?") if given + ending in matches]
    if not matches:
        raise GetoptError(f"option --{given} not recognized", given)
    if not exact and len(matches) > 1:
        raise GetoptError(f"option --{given} not a unique prefix; possible options: {', '.join(matches)}", given)
    name, takes_value, optional = (exact or matches)[0].partition("=")
    if equals and not takes_value:
        raise GetoptError(f"option --{name} must not have an argument", name)
    return f"--{name}", _required(f"--{name}", rest, name) if takes_value and not optional and not equals else value


def _short_options(letters: str, specs: str, rest: Iterator[str]) -> Iterator[tuple[str, str]]:
    """A letter is followed by : if the option needs a value, and by :: if it may have one."""
    for i, letter in enumerate(letters, 1):
        if letter == ":" or letter not in specs:
            raise GetoptError(f"option -{letter} not recognized", letter)
        colons = specs.partition(letter)[2]
        if colons.startswith(":"):
            optional = colons.startswith("::")
            yield f"-{letter}", letters[i:] or ("" if optional else _required(f"-{letter}", rest, letter))
            return
        yield f"-{letter}", ""


def _scan(args: Sequence[str], short: str, long: str | Iterable[str], order: str) -> tuple[list[Any], list[str]]:
    """With order +, options end at the first operand; with -, operands are listed among them."""
    specs = [long] if isinstance(long, str) else list(long)
    options: list[Any] = []
    operands: list[str] = []
    for word in (rest := iter(args)):
        if word == "--":
            break
        if word == "-" or not word.startswith("-"):
            operands.append(word)
            if order == "+":
                break
            continue
        if order == "-" and operands:
            options.append((None, operands))
            operands = []
        options += [_long_option(word[2:], specs, rest)] if word[1] == "-" else _short_options(word[1:], short, rest)
    return options, [*operands, *rest]


def getopt(args: Sequence[str], shortopts: str, longopts: str | Iterable[str] = ()) -> tuple[list[Any], list[str]]:
    """Return the options before the first operand, each with its value, and the remaining arguments."""
    return _scan(args, shortopts, longopts, "+")


def gnu_getopt(args: Sequence[str], shortopts: str, longopts: str | Iterable[str] = ()) -> tuple[list[Any], list[str]]:
    """As getopt, but options may follow operands."""
    if shortopts.startswith(("+", "-")):
        return _scan(args, shortopts[1:], longopts, shortopts[0])
    return _scan(args, shortopts, longopts, "+" if os.environ.get("POSIXLY_CORRECT") else "")
