"""Averages, spread, relations between two inputs, and the normal distribution."""

from _lazy import parts

from ._averages import (
    fmean,
    geometric_mean,
    harmonic_mean,
    mean,
    median,
    median_grouped,
    median_high,
    median_low,
    mode,
    multimode,
    quantiles,
)
from ._exact import StatisticsError
from ._spread import pstdev, pvariance, stdev, variance

__getattr__, __dir__ = parts(
    globals(),
    {
        "statistics._kernels": "kde kde_random",
        "statistics._normal": "NormalDist",
        "statistics._relations": "LinearRegression correlation covariance linear_regression",
    },
)

__all__ = [
    "NormalDist",
    "StatisticsError",
    "correlation",
    "covariance",
    "fmean",
    "geometric_mean",
    "harmonic_mean",
    "kde",
    "kde_random",
    "linear_regression",
    "mean",
    "median",
    "median_grouped",
    "median_high",
    "median_low",
    "mode",
    "multimode",
    "pstdev",
    "pvariance",
    "quantiles",
    "stdev",
    "variance",
]
