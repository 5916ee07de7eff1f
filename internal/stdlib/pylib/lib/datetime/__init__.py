"""Dates, times of day, instants and the spans between them."""

from _types import _qualify

from ._date import MAXYEAR, MINYEAR, date
from ._datetime import datetime
from ._delta import timedelta
from ._time import time
from ._zones import UTC, timezone, tzinfo

__all__ = ["MAXYEAR", "MINYEAR", "UTC", "date", "datetime", "time", "timedelta", "timezone", "tzinfo"]

for _class in date, datetime, time, timedelta, timezone, tzinfo:
    _qualify(_class, __name__)
