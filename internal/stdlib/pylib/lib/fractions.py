"""Exact rational numbers."""

import math
import numbers
import sys

from _fractions import add, divide, hash_of, multiply, order, subtract

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Fraction"]

_gcd = math.gcd
_allocate = object.__new__
_Rational: Any = numbers.Rational


def _coprime(top: int, bottom: int, cls: Any = None) -> Any:
    """Make a fraction of terms that are already lowest, with bottom positive."""
    made = _allocate(cls or Fraction)
    made._numerator = top
    made._denominator = bottom
    return made


def _nearest(top: int, bottom: int) -> int:
    """Round top / bottom to an integer, ties to even."""
    whole, rest = divmod(2 * top + bottom, 2 * bottom)
    return whole - 1 if rest == 0 and whole % 2 else whole


def _is_digits(text: str) -> bool:
    return text.isdecimal() or all(run.isdecimal() for run in text.split("_"))


def _unsigned(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def _parse(text: str) -> tuple[int, int]:
    top, slash, bottom = text.partition("/")
    if top.isdecimal() and (bottom.isdecimal() or not slash):
        return int(top), int(bottom or 1)
    signed = text.strip()
    sign = -1 if signed.startswith("-") else 1
    body = _unsigned(signed)
    top, slash, bottom = body.partition("/")
    if slash:
        if _is_digits(top.rstrip()) and _is_digits(bottom.lstrip()):
            return sign * int(top), int(bottom)
    else:
        mantissa, marker, exponent = body.replace("E", "e").partition("e")
        whole, _, part = mantissa.partition(".")
        runs = [run for run in (whole, part) if run]
        if runs and all(map(_is_digits, runs)) and (not marker or _is_digits(_unsigned(exponent))):
            decimals = int(part or "0")
            scale = 10 ** len(part.replace("_", ""))
            value = sign * (int(whole or "0") * scale + decimals)
            power = int(exponent or "0")
            return value * 10 ** max(power, 0), scale * 10 ** max(-power, 0)
    raise ValueError(f"Invalid literal for Fraction: {text!r}")


def _terms(number: Any, accepted: str) -> tuple[int, int]:
    if isinstance(number, _Rational):
        return number.numerator, number.denominator
    if isinstance(number, type) or not hasattr(number, "as_integer_ratio"):
        raise TypeError(f"argument should be {accepted} or have the as_integer_ratio() method")
    top, bottom = number.as_integer_ratio()
    return top, bottom


# The exact operations take the terms of a/b and c/d. They cancel common factors before
# multiplying, which keeps the numbers small.


def _plus(a: int, b: int, c: int, d: int) -> Any:
    shared = _gcd(b, d)
    b //= shared
    top = a * (d // shared) + c * b
    spare = _gcd(top, shared)
    return _coprime(top // spare, b * (d // spare))


def _times(a: int, b: int, c: int, d: int) -> Any:
    left, right = _gcd(a, d), _gcd(c, b)
    return _coprime((a // left) * (c // right), (b // right) * (d // left))


def _over(a: int, b: int, c: int, d: int) -> Any:
    if c == 0:
        raise ZeroDivisionError(f"Fraction({d}, 0)")
    return _times(a, b, d, c) if c > 0 else _times(a, b, -d, -c)


def _floor_and_rest(a: int, b: int, c: int, d: int) -> tuple[int, Any]:
    whole, rest = divmod(a * d, b * c)
    return whole, Fraction(rest, b * d)


def _declined(model: Any, a: Any, b: Any) -> None:
    """Stand in for a function of _fractions, which gives None unless all the terms are small."""


def _operator(
    exact: Callable[[int, int, int, int], Any], inexact: Callable[[Any, Any], Any], quick: Any = _declined
) -> tuple[Any, Any]:
    """Make the method of a binary operator and its reflection."""
    real_only = quick is _declined

    def method(self: Any, other: Any) -> Any:
        if (result := quick(_MODEL, self, other)) is not None:
            return result
        if type(other) is Fraction:
            return exact(self._numerator, self._denominator, other._numerator, other._denominator)
        if isinstance(other, int) or isinstance(other, Fraction):
            return exact(self._numerator, self._denominator, other.numerator, other.denominator)
        if isinstance(other, float) or (isinstance(other, complex) and not real_only):
            return inexact(float(self), other)
        return NotImplemented

    def reflection(self: Any, other: Any) -> Any:
        if (result := quick(_MODEL, other, self)) is not None:
            return result
        if type(other) is int or isinstance(other, _Rational):
            return exact(other.numerator, other.denominator, self._numerator, self._denominator)
        if isinstance(other, numbers.Real):
            return inexact(float(other), float(self))
        if isinstance(other, numbers.Complex) and not real_only:
            return inexact(complex(other), float(self))
        return NotImplemented

    return method, reflection


def _ordering(holds: Callable[[Any, Any], bool]) -> Any:
    answers = holds(0, 0), holds(1, 0), holds(-1, 0)  # by the sign of the difference

    def method(self: Any, other: Any) -> Any:
        if (sign := order(_MODEL, self, other)) is not None:
            return answers[sign]
        if type(other) is Fraction or type(other) is int or isinstance(other, _Rational):
            top, bottom = other.numerator, other.denominator
        elif not isinstance(other, float):
            return NotImplemented
        elif math.isfinite(other):
            top, bottom = other.as_integer_ratio()
        else:
            return holds(0.0, other)
        return holds(self._numerator * bottom, top * self._denominator)

    return method


class Fraction(numbers.Rational):
    """A ratio of integers in lowest terms, made from two rationals, a number or a string."""

    __slots__ = ("_numerator", "_denominator")
    _numerator: int
    _denominator: int

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        if denominator is None:
            if type(numerator) is int:
                return _coprime(numerator, 1, cls)
            if not isinstance(numerator, str):
                return _coprime(*_terms(numerator, "a string or a Rational instance"), cls)
            top, bottom = _parse(numerator)
        elif type(numerator) is int and type(denominator) is int:
            if cls is Fraction and (made := divide(_MODEL, numerator, denominator)) is not None:
                return made
            top, bottom = numerator, denominator
        elif isinstance(numerator, _Rational) and isinstance(denominator, _Rational):
            top = numerator.numerator * denominator.denominator
            bottom = numerator.denominator * denominator.numerator
        else:
            raise TypeError("both arguments should be Rational instances")
        if bottom == 0:
            raise ZeroDivisionError(f"Fraction({top}, 0)")
        shared = _gcd(top, bottom) if bottom > 0 else -_gcd(top, bottom)
        return _coprime(top // shared, bottom // shared, cls)

    @classmethod
    def from_number(cls, number: Any) -> Any:
        """Convert a rational, or anything with as_integer_ratio(), exactly."""
        return _coprime(*_terms(number, "a Rational instance"), cls)

    @classmethod
    def _from_only(cls, kind: type, method: str, value: Any) -> Any:
        if isinstance(value, numbers.Integral):
            return cls(int(value))
        if isinstance(value, kind):
            return cls.from_number(value)
        given = f"{value!r} ({type(value).__name__})"
        raise TypeError(f"{cls.__name__}.{method}() only takes {kind.__name__}s, not {given}")

    @classmethod
    def from_float(cls, f: float) -> Any:
        """Convert a float or an integer exactly."""
        return cls._from_only(float, "from_float", f)

    @classmethod
    def from_decimal(cls, dec: Any) -> Any:
        """Convert a Decimal or an integer exactly."""
        from decimal import Decimal

        return cls._from_only(Decimal, "from_decimal", dec)

    @property
    def numerator(self) -> int:
        return self._numerator

    @property
    def denominator(self) -> int:
        return self._denominator

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._numerator, self._denominator

    def is_integer(self) -> bool:
        return self._denominator == 1

    def limit_denominator(self, max_denominator: int = 1000000) -> Any:
        """Give the nearest fraction whose denominator is at most max_denominator."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        # The answer is the last convergent that fits, or the last step from the one before towards the next.
        older, newer = (0, 1), (1, 0)
        top, bottom = self._numerator, self._denominator
        while bottom:
            term, rest = divmod(top, bottom)
            if older[1] + term * newer[1] > max_denominator:
                steps = (max_denominator - older[1]) // newer[1]
                between = _coprime(older[0] + steps * newer[0], older[1] + steps * newer[1])
                return min(_coprime(*newer), between, key=lambda guess: abs(guess - self))
            older, newer = newer, (older[0] + term * newer[0], older[1] + term * newer[1])
            top, bottom = bottom, rest
        return _coprime(*newer)

    __add__, __radd__ = _operator(_plus, lambda x, y: x + y, add)
    __sub__, __rsub__ = _operator(lambda a, b, c, d: _plus(a, b, -c, d), lambda x, y: x - y, subtract)
    __mul__, __rmul__ = _operator(_times, lambda x, y: x * y, multiply)
    __truediv__, __rtruediv__ = _operator(_over, lambda x, y: x / y, divide)
    __floordiv__, __rfloordiv__ = _operator(lambda a, b, c, d: a * d // (b * c), lambda x, y: x // y)
    __mod__, __rmod__ = _operator(lambda a, b, c, d: Fraction(a * d % (b * c), b * d), lambda x, y: x % y)
    __divmod__, __rdivmod__ = _operator(_floor_and_rest, divmod)

    def __pow__(self, other: Any, modulo: Any = None) -> Any:
        if modulo is not None:
            return NotImplemented
        if not isinstance(other, _Rational):
            return float(self) ** other if isinstance(other, (float, complex)) else NotImplemented
        if other.denominator != 1:
            return float(self) ** float(other)
        power = other.numerator
        top, bottom = self._numerator ** abs(power), self._denominator ** abs(power)
        return _coprime(top, bottom) if power >= 0 else _over(1, 1, top, bottom)

    def __rpow__(self, other: Any, modulo: Any = None) -> Any:
        if modulo is not None:
            return NotImplemented
        whole = self._denominator == 1
        if isinstance(other, _Rational) and not (whole and self._numerator >= 0):
            return Fraction(other.numerator, other.denominator) ** self
        return other ** (self._numerator if whole else float(self))

    def __pos__(self) -> Any:
        return _coprime(self._numerator, self._denominator)

    def __neg__(self) -> Any:
        return _coprime(-self._numerator, self._denominator)

    def __abs__(self) -> Any:
        return _coprime(abs(self._numerator), self._denominator)

    def __bool__(self) -> bool:
        return bool(self._numerator)

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self._numerator < 0 else self.__floor__()

    def __int__(self) -> int:
        return int(self.__trunc__())

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is None:
            return _nearest(self._numerator, self._denominator)
        up, down = 10 ** max(ndigits, 0), 10 ** max(-ndigits, 0)
        return Fraction(_nearest(self._numerator * up, self._denominator * down) * down, up)

    __lt__ = _ordering(lambda x, y: x < y)
    __le__ = _ordering(lambda x, y: x <= y)
    __gt__ = _ordering(lambda x, y: x > y)
    __ge__ = _ordering(lambda x, y: x >= y)

    def __eq__(self, other: Any) -> Any:
        if type(other) is Fraction:
            return self._numerator == other._numerator and self._denominator == other._denominator
        if type(other) is int or isinstance(other, _Rational):
            return self._numerator == other.numerator and self._denominator == other.denominator
        if isinstance(other, numbers.Complex) and other.imag == 0:
            other = other.real
        if isinstance(other, float):
            return math.isfinite(other) and other.as_integer_ratio() == (self._numerator, self._denominator)
        return NotImplemented

    def __hash__(self) -> int:  # type: ignore[override]
        if (quickly := hash_of(_MODEL, self)) is not None:
            return quickly
        prime = sys.hash_info.modulus
        if self._denominator % prime:
            return hash(self._numerator * pow(self._denominator, -1, prime))
        return hash(math.inf if self._numerator > 0 else -math.inf)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return str(self._numerator) if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def __format__(self, format_spec: str, /) -> str:
        if format_spec == "":
            return str(self)
        from _fraction_format import render

        text = render(self._numerator, self._denominator, format_spec, _nearest)
        if text is None:
            raise ValueError(f"Invalid format specifier {format_spec!r} for object of type {type(self).__name__!r}")
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._numerator, self._denominator)

    def __copy__(self) -> Any:
        return self if type(self) is Fraction else type(self)(self._numerator, self._denominator)

    def __deepcopy__(self, memo: object) -> Any:
        return self.__copy__()


_MODEL = _coprime(1, 1)
