import copy
from datetime import UTC, date, datetime, time, timedelta, timezone

india = timezone(timedelta(hours=5, minutes=30), "IST")
moment = datetime(2024, 2, 29, 23, 59, 58, 120000, india)
day = moment.date()
print(repr(moment), moment, moment.astimezone(UTC), moment.timestamp(), moment.isocalendar(), moment.ctime())
print(moment + timedelta(days=365, seconds=2), day - timedelta(hours=1), day - date.min, moment - moment.replace(tzinfo=UTC))
print(f"{moment:%a %-d %B %Y, %I:%M:%S.%f %p %z %:z %Z %j}", f"{day:%G-W%V-%u|%z|%x}", moment.timetz().isoformat("milliseconds"))
print(moment == moment.astimezone(UTC), len({moment, moment.astimezone(UTC), day}), day == datetime(2024, 2, 29))
print(datetime.fromtimestamp(-1.0000005, UTC), date.fromordinal(739000), date.fromisocalendar(2020, 53, 7), datetime.max)
print(copy.deepcopy(moment) == moment, copy.replace(day, day=1), repr(datetime.combine(day, time(1, 2, fold=1))))
print(repr(timedelta(hours=-1.5)), timedelta(microseconds=2.5), timedelta(1) / 7, timedelta(1) * 0.3, timedelta(3) % timedelta(2))
print(sorted([time(3), time(1, 30), time.max]), sum([timedelta(1)] * 3, timedelta()), moment.utctimetuple())
for text in ("20240229", "2020-W01-1T04:05", "2024-01-01 24:00", "2024-03-04T05:06:07Z", "2024-01-01T04:05:06,1234567Z", "2024-01-01T0405-0130"):
    print(repr(datetime.fromisoformat(text)))
for text, format in [
    ("29/Feb/2024:13:01:02 +0530", "%d/%b/%Y:%H:%M:%S %z"), ("monday  1 12:05am 69", "%A %U %I:%M%p %y"),
    ("2024111", "%Y%m%d"), ("2020 53 7 .5 UTC Z", "%G %V %u .%f %Z %z"),
]:
    print(repr(datetime.strptime(text, format)))


class Birthday(date):
    pass


print(repr(Birthday(2000, 1, 1) + timedelta(1)), repr(Birthday.fromisoformat("2000-01-01").replace(year=1)))
for attempt in (
    lambda: date(2023, 2, 29), lambda: time(24), lambda: date(1.0, 1, 1), lambda: date.max + timedelta(1),
    lambda: timedelta("1"), lambda: timedelta(10**9), lambda: timezone(timedelta(1)), lambda: moment < datetime.min,
    lambda: date.fromisoformat("2024-1-1"), lambda: datetime.strptime("x", "%Y"), lambda: date.strptime("1", "%Q"),
    lambda: datetime.fromtimestamp(1e12, UTC),
):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
