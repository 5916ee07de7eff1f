"""Variance and standard deviation, computed exactly and rounded once."""

from ._exact import Moments, StatisticsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _spread(name: str, data: Iterable[Any], centre: Any, *, sample: bool, root: bool) -> Any:
    if centre is None:
        sums = Moments(data, with_squares=True)
        top, bottom = sums.count * sums.squares - sums.total**2, sums.count * sums.scale**2
    else:
        sums = Moments((x - centre) * (x - centre) for x in data)
        top, bottom = sums.total, sums.scale
    freedom = sums.count - sample
    if freedom < 1:
        raise StatisticsError(f"{name} requires at least {'two data points' if sample else 'one data point'}")
    return (sums.root if root else sums.convert)(top, bottom * freedom)


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    """Give the variance of a sample, about xbar if that is given."""
    return _spread("variance", data, xbar, sample=True, root=False)


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    """Give the variance of a population, about mu if that is given."""
    return _spread("pvariance", data, mu, sample=False, root=False)


def stdev(data: Iterable[Any], xbar: Any = None) -> Any:
    """Give the standard deviation of a sample."""
    return _spread("stdev", data, xbar, sample=True, root=True)


def pstdev(data: Iterable[Any], mu: Any = None) -> Any:
    """Give the standard deviation of a population."""
    return _spread("pstdev", data, mu, sample=False, root=True)
