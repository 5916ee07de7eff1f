"""Regular expressions for the kinds of token. They are not documented, but packages use them."""

import re
from itertools import permutations, product
from token import EXACT_TOKEN_TYPES


def group(*choices: str) -> str:
    return f"({'|'.join(choices)})"


def maybe(*choices: str) -> str:
    return group(*choices) + "?"


def _all_string_prefixes() -> set[str]:
    orders = [order for letters in ("", "b", "r", "u", "f", "t", "br", "fr", "tr") for order in permutations(letters)]
    return {"".join(cased) for order in orders for cased in product(*[c + c.upper() for c in order])}


def _radix(letter: str, digits: str) -> str:
    return f"0[{letter}{letter.upper()}](?:_?[{digits}])+"


_DIGITS = "[0-9](?:_?[0-9])*"

Whitespace = r"[ \f\t]*"
Comment = r"#[^\r\n]*"
Ignore = rf"{Whitespace}(\\\r?\n{Whitespace})*{maybe(Comment)}"
Name = r"\w+"
Hexnumber, Binnumber, Octnumber = _radix("x", "0-9a-fA-F"), _radix("b", "01"), _radix("o", "0-7")
Decnumber = "(?:0(?:_?0)*|[1-9](?:_?[0-9])*)"
Intnumber = group(Hexnumber, Binnumber, Octnumber, Decnumber)
Exponent = f"[eE][-+]?{_DIGITS}"
Pointfloat = group(rf"{_DIGITS}\.(?:{_DIGITS})?", rf"\.{_DIGITS}") + maybe(Exponent)
Expfloat = _DIGITS + Exponent
Floatnumber = group(Pointfloat, Expfloat)
Imagnumber = group(f"{_DIGITS}[jJ]", f"{Floatnumber}[jJ]")
Number = group(Imagnumber, Floatnumber, Intnumber)
StringPrefix = group(*sorted(_all_string_prefixes()))
String = group(*[rf"{StringPrefix}{quote}(?:[^\n{quote}\\]|\\.)*{quote}" for quote in "'\""])
Special = group(*map(re.escape, sorted(EXACT_TOKEN_TYPES, reverse=True)))
Funny = group(r"\r?\n", Special)
