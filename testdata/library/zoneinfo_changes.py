from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

york = ZoneInfo("America/New_York")
print(repr(york), york, york is ZoneInfo("America/New_York"), "Asia/Tokyo" in available_timezones())
for start in (datetime(2024, 3, 10, 6, 30, tzinfo=UTC), datetime(2024, 11, 3, 5, 30, tzinfo=UTC)):
    for hours in range(3):
        local = (start + timedelta(hours=hours)).astimezone(york)
        print(local, local.tzname(), local.dst(), local.fold, local == local.astimezone(UTC))
for fold in (0, 1):
    print(datetime(2024, 3, 10, 2, 30, tzinfo=york, fold=fold), datetime(2024, 11, 3, 1, 30, tzinfo=york, fold=fold))
for key in ("Australia/Lord_Howe", "Asia/Kathmandu", "Europe/Berlin"):
    for fields in ((2023, 1, 15), (2096, 12, 31, 12), (2200, 7, 1)):
        local = datetime(*fields, tzinfo=ZoneInfo(key))
        print(local, local.tzname(), local.dst())
print(time(1, tzinfo=ZoneInfo("UTC")), time(1, tzinfo=york))
for key in ("Mars/Olympus", "Local", "../x", "/x"):
    try:
        ZoneInfo(key)
    except Exception as error:
        print(type(error).__name__, error)
