"""The normal distribution."""

import math

from ._averages import mean
from ._exact import StatisticsError
from ._spread import stdev

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# Wichura's algorithm AS 241 (1988): a ratio of polynomials, highest power first, for each region.
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)  # fmt: skip
_TAIL = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
     3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
     0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1.0),
)  # fmt: skip
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
     0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
     0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1.0),
)  # fmt: skip


def _ratio(region: tuple[tuple[float, ...], ...], x: float, factor: float) -> float:
    top = bottom = 0.0
    for a, b in zip(*region, strict=True):
        top, bottom = top * x + a, bottom * x + b
    return top * factor / bottom


def standard_quantile(p: float) -> float:
    offset = p - 0.5
    if abs(offset) <= 0.425:
        return _ratio(_CENTRE, 0.180625 - offset * offset, offset)
    depth = math.sqrt(-math.log(min(p, 1.0 - p)))
    sign = math.copysign(1.0, offset)
    return _ratio(_TAIL, depth - 1.6, sign) if depth <= 5.0 else _ratio(_FAR_TAIL, depth - 5.0, sign)


class NormalDist:
    """A normal distribution with mean mu and standard deviation sigma."""

    __module__ = "statistics"
    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[float]) -> NormalDist:
        values = list(data)
        sigma = stdev(values)
        return cls(mean(values), sigma)

    mean = median = mode = property(lambda self: self._mu)
    stdev = property(lambda self: self._sigma)
    variance = property(lambda self: self._sigma * self._sigma)

    def _width(self, method: str) -> float:
        if self._sigma == 0:
            raise StatisticsError(f"{method}() not defined when sigma is zero")
        return self._sigma

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        import random

        draw = random.random if seed is None else random.Random(seed).random
        return [self._mu + standard_quantile(draw()) * self._sigma for _ in range(n)]

    def pdf(self, x: float) -> float:
        variance = self._width("pdf") * self._sigma
        gap = x - self._mu
        return math.exp(gap * gap / (-2.0 * variance)) / math.sqrt(math.tau * variance)

    def cdf(self, x: float) -> float:
        return 0.5 * math.erfc((self._mu - x) / (self._width("cdf") * math.sqrt(2.0)))

    def inv_cdf(self, p: float) -> float:
        if p <= 0 or p >= 1:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + standard_quantile(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(i / n) for i in range(1, n)]

    def zscore(self, x: float) -> float:
        return (x - self._mu) / self._width("zscore")

    def overlap(self, other: NormalDist) -> float:
        """Give the area that lies under both densities."""
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda dist: (dist._width("overlap"), dist._mu))
        small, large = narrow.variance, wide.variance
        distance = abs(wide._mu - narrow._mu)
        if small == large:
            return math.erfc(distance / (2.0 * narrow._sigma * math.sqrt(2.0)))
        # The densities cross at the two roots of a quadratic.
        middle = narrow._mu * large - wide._mu * small
        reach = narrow._sigma * wide._sigma * math.sqrt(distance * distance + (large - small) * math.log(large / small))
        crossings = (middle + reach) / (large - small), (middle - reach) / (large - small)
        first, second = (abs(wide.cdf(x) - narrow.cdf(x)) for x in crossings)
        return 1.0 - (first + second)

    def __add__(self, other: NormalDist | float) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, math.hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __sub__(self, other: NormalDist | float) -> NormalDist:
        return self + -other

    def __rsub__(self, other: float) -> NormalDist:
        return -(self - other)

    def __mul__(self, factor: float) -> NormalDist:
        return NormalDist(self._mu * factor, self._sigma * abs(factor))

    def __truediv__(self, divisor: float) -> NormalDist:
        return NormalDist(self._mu / divisor, self._sigma / abs(divisor))

    def __pos__(self) -> NormalDist:
        return self * 1

    def __neg__(self) -> NormalDist:
        return self * -1

    __radd__ = __add__
    __rmul__ = __mul__

    def __getstate__(self) -> tuple[float, float]:
        return self._mu, self._sigma

    def __setstate__(self, state: tuple[float, float]) -> None:
        self._mu, self._sigma = state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NormalDist):
            return NotImplemented
        return self._mu == other._mu and self._sigma == other._sigma

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
