"""Reading and writing INI files."""

from ._errors import (
    DuplicateOptionError,
    DuplicateSectionError,
    Error,
    InterpolationDepthError,
    InterpolationError,
    InterpolationMissingOptionError,
    InterpolationSyntaxError,
    MissingSectionHeaderError,
    MultilineContinuationError,
    NoOptionError,
    NoSectionError,
    ParsingError,
)
from ._interpolation import MAX_INTERPOLATION_DEPTH, BasicInterpolation, ExtendedInterpolation, Interpolation
from ._parser import DEFAULTSECT, ConfigParser, RawConfigParser, SectionProxy

__all__ = [
    "DEFAULTSECT", "MAX_INTERPOLATION_DEPTH", "BasicInterpolation", "ConfigParser", "DuplicateOptionError",
    "DuplicateSectionError", "Error", "ExtendedInterpolation", "Interpolation", "InterpolationDepthError",
    "InterpolationError", "InterpolationMissingOptionError", "InterpolationSyntaxError", "MissingSectionHeaderError",
    "MultilineContinuationError", "NoOptionError", "NoSectionError", "ParsingError", "RawConfigParser", "SectionProxy",
]  # fmt: skip

for _name in __all__[2:]:
    globals()[_name].__module__ = __name__
