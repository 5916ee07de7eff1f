"""Relations between two inputs."""

import math
from collections import namedtuple

from ._exact import Moments, StatisticsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LinearRegression = namedtuple("LinearRegression", ("slope", "intercept"), module="statistics")


def _check_paired(name: str, x: Sequence[float], y: Sequence[float]) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")


def _centre(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def _deviations(values: Sequence[float]) -> list[float]:
    centre = _centre(values)
    return [value - centre for value in values]


def _ranks(values: Sequence[float]) -> list[float]:
    """Give each value its place in order; equal values share the mean of their places."""
    ordered = sorted(values)
    last = {value: i for i, value in enumerate(ordered)}
    first = {ordered[i]: i for i in reversed(range(len(ordered)))}
    return [(first[value] + last[value]) / 2 for value in values]


def _root_of_product(a: float, b: float) -> float:
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b
    (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
    return float(Moments(()).root(p * r, q * s))


def covariance(x: Sequence[float], y: Sequence[float], /) -> float:
    """Give the sample covariance."""
    _check_paired("covariance", x, y)
    return math.sumprod(_deviations(x), _deviations(y)) / (len(x) - 1)


def correlation(x: Sequence[float], y: Sequence[float], /, *, method: str = "linear") -> float:
    """Give Pearson's coefficient, or Spearman's if method is "ranked"."""
    _check_paired("correlation", x, y)
    if method == "ranked":
        x, y = _ranks(x), _ranks(y)
    elif method != "linear":
        raise ValueError(f"Unknown method: {method!r}")
    dx, dy = _deviations(x), _deviations(y)
    scale = _root_of_product(math.sumprod(dx, dx), math.sumprod(dy, dy))
    if scale == 0:
        raise StatisticsError("at least one of the inputs is constant")
    return math.sumprod(dx, dy) / scale


def linear_regression(x: Sequence[float], y: Sequence[float], /, *, proportional: bool = False) -> LinearRegression:
    """Fit a line by least squares; through the origin if proportional."""
    _check_paired("linear regression", x, y)
    dx, dy = (x, y) if proportional else (_deviations(x), _deviations(y))
    spread = math.sumprod(dx, dx)
    if spread == 0:
        raise StatisticsError("x is constant")
    slope = float(math.sumprod(dx, dy)) / spread
    return LinearRegression(slope, 0.0 if proportional else _centre(y) - slope * _centre(x))
