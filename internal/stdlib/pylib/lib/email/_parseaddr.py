"""The name under which some packages import the parser of dates."""

from ._dates import mktime_tz, parsedate, parsedate_tz

__all__ = ["mktime_tz", "parsedate", "parsedate_tz"]
