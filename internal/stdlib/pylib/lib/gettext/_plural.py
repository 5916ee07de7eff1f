"""Turns the C expression that chooses a plural form into closures. Nothing from a catalogue is run as Python."""

import operator
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Rule = Callable[[Any], Any]

_LEVELS: list[dict[str, Any]] = [  # loosest first
    {"||": None},
    {"&&": None},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": operator.floordiv, "%": operator.mod},
]
_MAX_LENGTH, _MAX_NESTING = 1000, 21


def _combine(symbol: str, apply: Any, left: Rule, right: Rule) -> Rule:
    if symbol == "||":
        return lambda n: left(n) or right(n)
    if symbol == "&&":
        return lambda n: left(n) and right(n)
    return lambda n: apply(left(n), right(n))


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(re.findall(r"\w+|[<>!=]=|&&|\|\||[^ \t]", text))]
        self.nesting = 0

    def expect(self, wanted: str) -> None:
        if (token := self.tokens.pop()) != wanted:
            raise ValueError(f"unexpected token in plural form: {token}" if token else "unexpected end of plural form")

    def choice(self) -> Rule:
        self.nesting += 1
        if self.nesting > _MAX_NESTING:
            raise ValueError("plural form expression is too complex")
        test = self.binary(0)
        if self.tokens[-1] != "?":
            self.nesting -= 1
            return test
        self.expect("?")
        yes = self.choice()
        self.expect(":")
        no = self.choice()
        self.nesting -= 1
        return lambda n: yes(n) if test(n) else no(n)

    def binary(self, level: int) -> Rule:
        if level == len(_LEVELS):
            return self.operand()
        rule = self.binary(level + 1)
        while (symbol := self.tokens[-1]) in _LEVELS[level]:
            self.expect(symbol)
            rule = _combine(symbol, _LEVELS[level][symbol], rule, self.binary(level + 1))
        return rule

    def operand(self) -> Rule:
        token = self.tokens[-1]
        if token.isascii() and token.isdigit():
            value = int(self.tokens.pop())
            return lambda n: value
        self.expect(token if token in ("!", "(") else "n")
        if token == "!":
            negated = self.operand()
            return lambda n: not negated(n)
        if token == "(":
            inner = self.choice()
            self.expect(")")
            return inner
        return lambda n: n


def compile_plural(text: str) -> Rule:
    if len(text) > _MAX_LENGTH:
        raise ValueError("plural form expression is too long")
    reader = _Reader(text)
    rule = reader.choice()
    reader.expect("")
    return rule
