"""Kernel density estimation."""

import random
from math import asin, atan, cos, erfc, exp, inf, log, pi, sin, sqrt, tan, tau

from ._exact import StatisticsError
from ._normal import standard_quantile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Curve = Callable[[float], float]


class _Kernel:
    """A density that is zero beyond reach, with its integral and, if it has a formula, that one's inverse."""

    def __init__(self, reach: float, density: Curve, integral: Curve, inverse: Curve | None = None) -> None:
        self.reach, self.density, self.integral = reach, density, integral
        self.inverse = inverse or self.bisect

    def bisect(self, p: float) -> float:
        low, high = -self.reach, self.reach
        for _ in range(54):
            middle = (low + high) / 2
            low, high = (middle, high) if self.integral(middle) < p else (low, middle)
        return low


_KERNELS = {
    "normal": _Kernel(inf, lambda t: exp(-t * t / 2) / sqrt(tau), lambda t: erfc(-t / sqrt(2)) / 2, standard_quantile),
    "logistic": _Kernel(
        inf, lambda t: 1 / (2 + exp(t) + exp(-t)), lambda t: 1 - 1 / (exp(t) + 1), lambda p: log(p / (1 - p))
    ),
    "sigmoid": _Kernel(
        inf, lambda t: 2 / pi / (exp(t) + exp(-t)), lambda t: 2 / pi * atan(exp(t)), lambda p: log(tan(p * pi / 2))
    ),
    "rectangular": _Kernel(1, lambda t: 0.5, lambda t: (t + 1) / 2, lambda p: 2 * p - 1),
    "triangular": _Kernel(1, lambda t: 1 - abs(t), lambda t: t - t * abs(t) / 2 + 0.5),
    "parabolic": _Kernel(1, lambda t: 0.75 * (1 - t * t), lambda t: (3 * t - t**3 + 2) / 4),
    "quartic": _Kernel(1, lambda t: 15 / 16 * (1 - t * t) ** 2, lambda t: (15 * t - 10 * t**3 + 3 * t**5 + 8) / 16),
    "triweight": _Kernel(
        1, lambda t: 35 / 32 * (1 - t * t) ** 3, lambda t: (35 * (t - t**3) + 21 * t**5 - 5 * t**7 + 16) / 32
    ),
    "cosine": _Kernel(
        1, lambda t: pi / 4 * cos(pi / 2 * t), lambda t: (sin(pi / 2 * t) + 1) / 2, lambda p: 2 * asin(2 * p - 1) / pi
    ),
}
_ALIASES = {"gauss": "normal", "uniform": "rectangular", "epanechnikov": "parabolic", "biweight": "quartic"}


def _checked_kernel(data: Sequence[float], h: float, name: str) -> _Kernel:
    if len(data) == 0:
        raise StatisticsError("Empty data sequence")
    if not isinstance(data[0], (int, float)):
        raise TypeError("Data sequence must contain ints or floats")
    if h <= 0:
        raise StatisticsError(f"Bandwidth h must be positive, not h={h!r}")
    kernel = _KERNELS.get(_ALIASES.get(name, name))
    if kernel is None:
        raise StatisticsError(f"Unknown kernel name: {name!r}")
    return kernel


def kde(data: Sequence[float], h: float, kernel: str = "normal", *, cumulative: bool = False) -> Curve:
    """Make a smooth density, or its integral, from samples and a bandwidth."""
    shape = _checked_kernel(data, h, kernel)

    def pdf(x: float) -> float:
        offsets = [(x - point) / h for point in data]
        return sum(shape.density(t) for t in offsets if abs(t) <= shape.reach) / (len(data) * h)

    def cdf(x: float) -> float:
        offsets = [(x - point) / h for point in data]
        return sum(shape.integral(t) if abs(t) <= shape.reach else t > 0 for t in offsets) / len(data)

    return cdf if cumulative else pdf


def kde_random(data: Sequence[float], h: float, kernel: str = "normal", *, seed: Any = None) -> Callable[[], float]:
    """Make a function that draws from the density that kde() estimates."""
    shape = _checked_kernel(data, h, kernel)
    source = random.Random(seed)
    return lambda: source.choice(data) + h * shape.inverse(source.random())
