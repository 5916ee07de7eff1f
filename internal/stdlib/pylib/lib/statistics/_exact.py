"""Sums without rounding, and their conversion back to the type of the data."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class StatisticsError(ValueError):
    """The data do not have the statistic asked for."""

    __module__ = "statistics"


def _common_type(first: Any, second: Any) -> Any:
    if second is int or second is bool or (issubclass(first, second) and first is not int):
        return first
    if first is int or issubclass(second, first) or issubclass(first, int):
        return second
    if issubclass(second, int):
        return first
    for inexact, exact in (first, second), (second, first):
        if issubclass(inexact, float) and hasattr(exact, "denominator"):
            return inexact
    raise TypeError(f"don't know how to coerce {first.__name__} and {second.__name__}")


class Moments:
    """The count of some numbers, their sum as total / scale, and their squares' as squares / scale**2.

    Infinities and NaNs are summed apart, in special, which is None if there are none.
    """

    def __init__(self, data: Iterable[Any], with_squares: bool = False) -> None:
        kind: Any = int
        special = None
        count, total, squares, scale = 0, 0, 0, 1
        for x in data:
            count += 1
            if type(x) is not kind:
                kind = _common_type(kind, type(x))
            try:
                top, bottom = x.as_integer_ratio()
            except (OverflowError, ValueError):
                special = x if special is None else special + x
                continue
            except AttributeError:
                if not hasattr(x, "denominator"):
                    raise TypeError(f"can't convert type '{type(x).__name__}' to numerator/denominator") from None
                top, bottom = x.numerator, x.denominator
            if bottom != scale:
                if scale % bottom:
                    factor = bottom // math.gcd(scale, bottom)
                    scale, total, squares = scale * factor, total * factor, squares * factor * factor
                top *= scale // bottom
            total += top
            if with_squares:
                squares += top * top
        self.kind, self.special = kind, special
        self.count, self.total, self.squares, self.scale = count, total, squares, scale

    def convert(self, top: int, bottom: int) -> Any:
        """Give top / bottom in the type of the data; ints give a float unless it is whole."""
        kind = self.kind
        if self.special is not None:
            return kind(self.special)
        if issubclass(kind, float):
            return kind(top / bottom)
        if issubclass(kind, int):
            return top / bottom if top % bottom else kind(top // bottom)
        shared = math.gcd(top, bottom)
        return kind(top // shared) / kind(bottom // shared)

    def root(self, top: int, bottom: int) -> Any:
        """Give the square root of top / bottom, rounded once: a Decimal for such data, else a float."""
        if self.special is not None:
            raise ValueError("inf or nan encountered in data")
        if hasattr(self.kind, "sqrt"):
            return self._decimal_root(top, bottom)
        # A root of 60 bits or more, made odd if inexact, rounds as the true one does.
        shift = max(64 - (top.bit_length() - bottom.bit_length()) // 2, 0)
        scaled = top << 2 * shift
        root = math.isqrt(scaled // bottom)
        return (root | (root * root * bottom != scaled)) / (1 << shift)

    def _decimal_root(self, top: int, bottom: int) -> Any:
        from decimal import getcontext, localcontext

        with localcontext(prec=2 * getcontext().prec + 20):
            square = self.convert(top, bottom)
        return square.sqrt() if top else self.kind("0.0")
