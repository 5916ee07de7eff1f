"""Spans of time."""

from ._base import DAY, HOUR, MINUTE, SECOND, Ordered, class_name, new

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_DAYS = 999_999_999
_UNITS = (("microseconds", 1), ("milliseconds", 1000), ("seconds", SECOND), ("minutes", MINUTE), ("hours", HOUR),
          ("days", DAY), ("weeks", 7 * DAY))


def _nearest(numerator: int, denominator: int) -> int:
    """Divide, sending ties to the even quotient."""
    quotient, rest = divmod(2 * numerator + denominator, 2 * denominator)
    return quotient - 1 if not rest and quotient & 1 else quotient


def _sum_fractional(amounts: tuple[Any, ...]) -> int:
    """Add up amounts of _UNITS, rounding once."""
    total = 0
    crumbs = 0.0
    for amount, (name, unit) in zip(amounts, _UNITS):
        if not isinstance(amount, (int, float)):
            raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
        whole = int(amount)
        fraction = (amount - whole) * unit
        total += whole * unit + int(fraction)
        crumbs += fraction - int(fraction)
    numerator, denominator = crumbs.as_integer_ratio()
    return _nearest(total * denominator + numerator, denominator)


def span(micros: int, cls: Any = None) -> timedelta:
    days = micros // DAY
    if not -_MOST_DAYS <= days <= _MOST_DAYS:
        raise OverflowError(f"days={days}; must have magnitude <= {_MOST_DAYS}")
    delta = new(cls or timedelta)
    delta._micros = micros
    return delta


class timedelta(Ordered):
    __slots__ = ("_micros",)
    __module__ = "datetime"
    _micros: int
    min: timedelta
    max: timedelta
    resolution: timedelta

    def __new__(
        cls, days: Any = 0, seconds: Any = 0, microseconds: Any = 0, milliseconds: Any = 0, minutes: Any = 0,
        hours: Any = 0, weeks: Any = 0,
    ) -> timedelta:
        try:
            seconds_total = ((weeks - 0) * 7 + days) * 86400 + (hours - 0) * 3600 + (minutes - 0) * 60 + seconds
            micros = seconds_total * SECOND + (milliseconds - 0) * 1000 + microseconds  # - 0 refuses sequences
        except TypeError:
            micros = None
        if type(micros) is not int:
            micros = _sum_fractional((microseconds, milliseconds, seconds, minutes, hours, days, weeks))
        return span(micros, cls)

    @property
    def days(self) -> int:
        return self._micros // DAY

    @property
    def seconds(self) -> int:
        return self._micros % DAY // SECOND

    @property
    def microseconds(self) -> int:
        return self._micros % SECOND

    def total_seconds(self) -> float:
        return self._micros / SECOND

    def __repr__(self) -> str:
        fields = [f"{name}={n}" for name in ("days", "seconds", "microseconds") if (n := getattr(self, name))]
        return f"{class_name(self)}({', '.join(fields) or 0})"

    def __str__(self) -> str:
        days, rest = divmod(self._micros, DAY)
        text = f"{rest // HOUR}:{rest // MINUTE % 60:02}:{rest // SECOND % 60:02}"
        if rest % SECOND:
            text += f".{rest % SECOND:06}"
        return f"{days} day{'' if abs(days) == 1 else 's'}, {text}" if days else text

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.days, self.seconds, self.microseconds)

    def _gap(self, other: Any, equality: bool) -> Any:
        return self._micros - other._micros if isinstance(other, timedelta) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._micros)

    def __bool__(self) -> bool:
        return self._micros != 0

    def __add__(self, other: Any) -> Any:
        return span(self._micros + other._micros) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return span(self._micros - other._micros) if isinstance(other, timedelta) else NotImplemented

    def __neg__(self) -> timedelta:
        return span(-self._micros)

    def __pos__(self) -> timedelta:
        return span(self._micros)

    def __abs__(self) -> timedelta:
        return span(abs(self._micros))

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, int):
            return span(self._micros * other)
        if isinstance(other, float):
            numerator, denominator = other.as_integer_ratio()
            return span(_nearest(self._micros * numerator, denominator))
        return NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._micros / other._micros
        if isinstance(other, (int, float)):
            numerator, denominator = other.as_integer_ratio()
            return span(_nearest(self._micros * denominator, numerator))
        return NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._micros // other._micros
        return span(self._micros // other) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: Any) -> Any:
        return span(self._micros % other._micros) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented


timedelta.min = span(-_MOST_DAYS * DAY)
timedelta.max = span((_MOST_DAYS + 1) * DAY - 1)
timedelta.resolution = span(1)
