"""Measures of central location, and quantiles."""

import math

from ._exact import Moments, StatisticsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def mean(data: Iterable[Any]) -> Any:
    """Give the arithmetic mean, exactly rounded to the type of the data."""
    sums = Moments(data)
    if not sums.count:
        raise StatisticsError("mean requires at least one data point")
    return sums.convert(sums.total, sums.scale * sums.count)


def fmean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    """Give the arithmetic mean as a float."""
    values = list(data)
    if weights is None:
        if not values:
            raise StatisticsError("fmean requires at least one data point")
        return math.fsum(values) / len(values)
    shares = list(weights)
    if len(shares) != len(values):
        raise StatisticsError("data and weights must be the same length")
    total = math.fsum(shares)
    if total == 0:
        raise StatisticsError("sum of weights must be non-zero")
    return math.sumprod(values, shares) / total


def geometric_mean(data: Iterable[Any]) -> float:
    """Give the n-th root of the product of n numbers, as a float."""
    logs = []
    for x in data:
        if x < 0:
            raise StatisticsError("No negative inputs allowed", x)
        logs.append(math.log(x) if x else -math.inf)
    if not logs:
        raise StatisticsError("Must have a non-empty dataset")
    if math.inf in logs and -math.inf in logs:
        return math.nan
    return math.exp(math.fsum(logs) / len(logs))


def harmonic_mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    """Give the reciprocal of the mean of the reciprocals."""
    values = list(data)
    if not values:
        raise StatisticsError("harmonic_mean requires at least one data point")
    shares = [1] * len(values) if weights is None else list(weights)
    if len(shares) != len(values):
        raise StatisticsError("Number of weights does not match data size")
    terms = []
    for x, share in zip(values, shares, strict=True):
        if x < 0 or share < 0:
            raise StatisticsError("harmonic mean does not support negative values")
        if weights is None and len(values) == 1:
            return x
        if share and not x:
            return 0
        terms.append(share / x if share else 0)
    weight, sums = Moments(shares), Moments(terms)
    if sums.special is not None:
        return 1 / sums.special
    if sums.total <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return sums.convert(weight.total * sums.scale, sums.total * weight.scale)


def _ordered(data: Iterable[Any]) -> list[Any]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values


def median(data: Iterable[Any]) -> Any:
    """Give the middle value, or the mean of the middle two."""
    values = _ordered(data)
    middle, odd = divmod(len(values), 2)
    return values[middle] if odd else (values[middle - 1] + values[middle]) / 2


def median_low(data: Iterable[Any]) -> Any:
    """Give the middle value, or the lesser of the middle two."""
    values = _ordered(data)
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    """Give the middle value, or the greater of the middle two."""
    values = _ordered(data)
    return values[len(values) // 2]


def median_grouped(data: Iterable[Any], interval: float = 1.0) -> float:
    """Interpolate the median of values that stand for the midpoints of bins."""
    values = _ordered(data)
    middle = values[len(values) // 2]
    try:
        centre, width = float(middle), float(interval)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return centre - width / 2.0 + width * (len(values) / 2 - values.index(middle)) / values.count(middle)


def multimode(data: Iterable[Any]) -> list[Any]:
    """List the most common values, in the order first met."""
    counts: dict[Any, int] = {}
    for x in data:
        counts[x] = counts.get(x, 0) + 1
    most = max(counts.values(), default=0)
    return [x for x, count in counts.items() if count == most]


def mode(data: Iterable[Any]) -> Any:
    """Give the most common value; of several, the first met."""
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    """List the n - 1 points that cut the data into n parts of equal probability."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(data)
    size = len(values)
    if size == 0:
        raise StatisticsError("must have at least one data point")
    if size == 1:
        return values * (n - 1)
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")

    def cut(i: int) -> Any:
        # The position counts n-ths of the gap between neighbours.
        position = i * (size - 1) if method == "inclusive" else i * (size + 1) - n
        left = min(max(position // n, 0), size - 2)
        past = position - left * n
        return (values[left] * (n - past) + values[left + 1] * past) / n

    return [cut(i) for i in range(1, n)]
