"""The tower of abstract number types: Number, Complex, Real, Rational, Integral."""

from _decimal import Decimal as _Decimal
from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


def _required() -> Any:
    """Make a method that a concrete subclass must supply."""

    def method(self: object, *args: object) -> Any:
        raise NotImplementedError

    return abstractmethod(method)


def _several(count: int) -> list[Any]:
    return [_required() for _ in range(count)]


class Number(metaclass=ABCMeta):  # noqa: B024
    """Any number."""

    __slots__ = ()
    __hash__: Any = None


class Complex(Number):
    """A number with real and imaginary parts, and the arithmetic of complex."""

    __slots__ = ()
    __add__, __radd__, __mul__, __rmul__, __truediv__, __rtruediv__ = _several(6)
    __pow__, __rpow__, __neg__, __pos__, __abs__, __eq__ = _several(6)
    __complex__, conjugate = _several(2)
    real: Any = property(_required())
    imag: Any = property(_required())

    def __bool__(self) -> bool:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


class Real(Complex):
    """A number that is ordered, and can be rounded and converted to float."""

    __slots__ = ()
    __floordiv__, __rfloordiv__, __mod__, __rmod__, __lt__, __le__ = _several(6)
    __float__, __trunc__, __floor__, __ceil__, __round__ = _several(5)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __complex__(self) -> complex:
        return complex(float(self))

    def conjugate(self) -> Any:
        return +self

    real = property(conjugate)
    imag = property(lambda self: 0)


class Rational(Real):
    """A number with a numerator and a positive denominator, in lowest terms."""

    __slots__ = ()
    numerator: Any = property(_required())
    denominator: Any = property(_required())

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


class Integral(Rational):
    """A whole number, with the bitwise operators of int."""

    __slots__ = ()
    __lshift__, __rlshift__, __rshift__, __rrshift__, __invert__, __int__ = _several(6)
    __and__, __rand__, __or__, __ror__, __xor__, __rxor__ = _several(6)
    numerator = property(lambda self: +self)
    denominator = property(lambda self: 1)

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))


Number.register(_Decimal)
Complex.register(complex)
Real.register(float)
Integral.register(int)
