"""Fraction.__format__, apart so that only its users pay to import it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class _Spec:
    """The fields of a format specification; rest is whatever was not understood."""

    def __init__(self, text: str) -> None:
        self.rest = text
        self.fill = " "
        if text[1:2] and text[1] in "<>=^":
            self.fill, self.rest = text[0], text[1:]
        self.align = self.take("<>=^")
        self.sign = self.take("+- ").strip("-")
        self.no_negative_zero = self.take("z")
        self.alternate = self.take("#")
        self.zero_pad = self.take("0") if self.rest[1:2].isdigit() else ""
        self.width = self.take_number()
        self.group = self.take(",_")
        self.point = self.take(".")
        self.precision = self.take_number() if self.point else ""
        self.fraction_group = self.take(",_") if self.point else ""
        self.type = self.take("eEfFgG%")

    def take(self, choices: str) -> str:
        first = self.rest[:1]
        if first not in choices:
            return ""
        self.rest = self.rest[1:]
        return first

    def take_number(self) -> str:
        number = ""
        while digit := self.take("0123456789"):
            number += digit
        return number

    def is_valid(self) -> bool:
        if not self.type:
            return not (self.rest or self.no_negative_zero or self.zero_pad or self.point)
        bare_point = self.point and not (self.precision or self.fraction_group)
        return not (self.rest or bare_point or (self.zero_pad and self.align))

    def pad(self, negative: bool, body: str) -> str:
        sign = "-" if negative else self.sign
        width = int(self.width or "0")
        if self.align == "=":
            return sign + body.rjust(width - len(sign), self.fill)
        return format(sign + body, f"{self.fill}{self.align or '>'}{width or ''}")


def _leading_exponent(top: int, bottom: int) -> int:
    """Give the floor of log10(top / bottom), or 0 for zero."""
    guess = len(str(top)) - len(str(bottom))
    below = top * 10 ** max(-guess, 0) < bottom * 10 ** max(guess, 0)
    return guess - 1 if top and below else guess


def render(top: int, bottom: int, text: str, nearest: Callable[[int, int], int]) -> str | None:
    """Format top / bottom, or give None if the specification is invalid."""
    if not isinstance(text, str):
        raise TypeError(f"__format__() argument must be str, not {type(text).__name__}")
    spec = _Spec(text)
    if not spec.is_valid():
        return None
    negative, top = top < 0, abs(top)
    if not spec.type:
        terms = (top, bottom) if bottom != 1 or spec.alternate else (top,)
        return spec.pad(negative, "/".join(format(term, spec.group) for term in terms))

    def scaled(places: int) -> int:
        return nearest(top * 10 ** max(places, 0), bottom * 10 ** max(-places, 0))

    style = spec.type.lower()
    places = int(spec.precision or "6")
    if style == "f":
        digits, suffix = scaled(places), ""
    elif style == "%":
        digits, suffix = scaled(places + 2), "%"
    else:
        if style == "g":
            places = max(places - 1, 0)
        exponent = _leading_exponent(top, bottom)
        digits = scaled(places - exponent)
        if digits == 10 ** (places + 1):
            digits, exponent = digits // 10, exponent + 1
        if style == "g" and -4 <= exponent <= places:
            places, suffix = places - exponent, ""
        else:
            suffix = f"{'E' if spec.type.isupper() else 'e'}{exponent:+03}"

    whole, rest = divmod(digits, 10**places)
    fraction = str(rest).zfill(places) if places else ""
    if style == "g" and not spec.alternate:
        fraction = fraction.rstrip("0")
    fraction = spec.fraction_group.join(fraction[i : i + 3] for i in range(0, len(fraction), 3))
    tail = ("." if fraction or spec.alternate else "") + fraction + suffix
    if spec.no_negative_zero and not digits:
        negative = False
    zero_pad = spec.zero_pad or (spec.fill, spec.align) == ("0", "=")
    room = int(spec.width or "0") - len(tail) - bool(negative or spec.sign) if zero_pad else 1
    return spec.pad(negative, format(whole, f"0{max(room, 1)}{spec.group}") + tail)
