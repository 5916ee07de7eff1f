# datetime: a log of shifts is parsed, moved between zones, grouped by week and written out.
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

ZONES = [ZoneInfo("Europe/Paris"), ZoneInfo("America/New_York"), timezone(timedelta(hours=5, minutes=30))]


def log(count):
    at = datetime(2023, 1, 1, tzinfo=UTC)
    for i in range(count):
        at += timedelta(minutes=i * 7 % 53, seconds=i % 60)
        yield at.isoformat(), (at + timedelta(hours=6 + i % 5 / 2)).timestamp()


def working_days(start, end):
    days = 0
    while start < end:
        days += start.weekday() < 5 and (start.month, start.day) not in ((1, 1), (12, 25))
        start += timedelta(days=1)
    return days


def main():
    weeks, nights, starts, written = defaultdict(timedelta), Counter(), [], 0
    for i, (began, ended) in enumerate(log(45_000)):
        zone = ZONES[i % 3]
        start, end = datetime.fromisoformat(began).astimezone(zone), datetime.fromtimestamp(ended, zone)
        weeks[start.isocalendar()[:2]] += end - start
        if end > datetime.combine(start.date(), time(22), zone):
            nights[start.date().replace(day=1)] += 1
        starts.append(start.replace(minute=0, second=0, tzinfo=None))
        if i % 8 == 0:
            text = f"{start:%d %b %Y %H:%M}"
            written += len(text) + datetime.strptime(text, "%d %b %Y %H:%M").hour + len(str(end - start))
    print(max(weeks.items(), key=lambda week: week[1]), sum(weeks.values(), timedelta()).total_seconds())
    print(nights.most_common(2), len(set(starts)), sorted(starts)[1000], written)
    print(sum(working_days(date(year, 1, 1), date(year + 4, 1, 1)) for year in range(1950, 2030)))


main()
