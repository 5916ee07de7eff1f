"""What installers recorded about the distributions on sys.path."""

from ._distributions import (
    Distribution,
    DistributionFinder,
    FileHash,
    MetadataPathFinder,
    PackageNotFoundError,
    PackagePath,
    PathDistribution,
)
from ._entry_points import EntryPoint, EntryPoints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "Distribution", "DistributionFinder", "EntryPoint", "EntryPoints", "FileHash", "MetadataPathFinder",
    "PackageMetadata", "PackageNotFoundError", "PackagePath", "PathDistribution", "SimplePath", "distribution",
    "distributions", "entry_points", "files", "metadata", "packages_distributions", "requires", "version",
]


def __getattr__(name: str) -> Any:
    if name in ("PackageMetadata", "SimplePath"):
        from . import _fields

        return getattr(_fields, name)
    raise AttributeError(f"module 'importlib.metadata' has no attribute {name!r}")


def distribution(distribution_name: str) -> Distribution:
    """Return the distribution with that name."""
    return Distribution.from_name(distribution_name)


def distributions(**kwargs: Any) -> Iterable[Distribution]:
    """Iterate over the installed distributions."""
    return Distribution.discover(**kwargs)


def metadata(distribution_name: str) -> Any:
    """Return the fields that describe a distribution."""
    return distribution(distribution_name).metadata


def version(distribution_name: str) -> str:
    """Return a distribution's version."""
    return distribution(distribution_name).version


def files(distribution_name: str) -> list[PackagePath] | None:
    """Return the files that were installed with a distribution."""
    return distribution(distribution_name).files


def requires(distribution_name: str) -> list[str] | None:
    """Return a distribution's requirements."""
    return distribution(distribution_name).requires


def entry_points(**params: Any) -> EntryPoints:
    """Return the entry points of all distributions, or those whose attributes have the given values."""
    first: dict[str, Distribution] = {}
    for found in distributions():
        first.setdefault(found._normalized_name, found)
    return EntryPoints(point for found in first.values() for point in found.entry_points).select(**params)


def packages_distributions() -> dict[str, list[str]]:
    """Map each top-level module and package to the distributions that provide it."""
    providers: dict[str, list[str]] = {}
    for found in distributions():
        names = (found.read_text("top_level.txt") or "").split()
        for name in names or dict.fromkeys(file.parts[0].removesuffix(".py") for file in found.files or ()):
            if names or "." not in name:
                providers.setdefault(name, []).append(found.name)
    return providers
