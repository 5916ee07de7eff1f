import copy
import pickle
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo


class Stamp(datetime):
    def __new__(cls, *args, **kwargs):
        self = super().__new__(cls, *args, **kwargs)
        self.made_from = len(args), kwargs
        return self


class Summer(tzinfo):
    def utcoffset(self, dt):
        return timedelta(hours=1) + self.dst(dt)

    def dst(self, dt):
        return timedelta(hours=dt is not None and 4 <= dt.month <= 9)

    def tzname(self, dt):
        return "S"


stamp = Stamp(2024, 6, 1, 12, tzinfo=Summer(), fold=1)
for made in stamp + timedelta(1), stamp.replace(year=2025), stamp.astimezone(UTC), Stamp.fromtimestamp(0, Summer()):
    print(type(made).__name__, made, made.made_from)
print([cls.__name__ for cls in Stamp.__mro__], stamp.timetz().utcoffset(), f"{stamp:%z %Z}")
values = [date.max, time(1, 2, 3, 4, timezone.min, fold=1), timedelta.min, stamp, datetime(2024, 1, 1, tzinfo=ZoneInfo("Asia/Tokyo"))]
print([pickle.loads(pickle.dumps(values, protocol)) == values for protocol in (0, 2, 5)], copy.deepcopy(values) == values)
print(timedelta.max // 7, timedelta.max / timedelta.min, timedelta(weeks=0.1, microseconds=2**62), timedelta(0, 0, 2.5) * 0.75)
print(hash(timedelta(1, 2, 3)), hash(datetime(2024, 1, 1, 1, tzinfo=timezone(timedelta(hours=1)))), divmod(timedelta(-1), timedelta(0, 7)))
for work in (
    lambda: timedelta.max * 2, lambda: timedelta(1) * 2**70, lambda: datetime.max + timedelta.resolution, lambda: date.min - stamp,
    lambda: datetime(2**31, 1, 1), lambda: timedelta(float("nan")), lambda: datetime.fromtimestamp(3e11, UTC),
):
    try:
        work()
    except Exception as error:
        print(type(error).__name__, error)
