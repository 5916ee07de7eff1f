import calendar

print(calendar.monthrange(2024, 2), calendar.isleap(1900), calendar.leapdays(1896, 2025), calendar.weekday(12000, 1, 1))
print(calendar.month_name[1:3], list(calendar.day_abbr), repr(calendar.MAY), calendar.timegm((2024, 2, 29, 1, 2, 3)))
print(calendar.month(2024, 2))
calendar.setfirstweekday(calendar.SUNDAY)
print(calendar.monthcalendar(2026, 2), calendar.Calendar().monthdatescalendar(2025, 1)[0][:3])
print(calendar.calendar(2025, m=4)[:700])
print(calendar.HTMLCalendar().formatmonth(2021, 2)[:450])
try:
    calendar.monthrange(2024, 13)
except ValueError as error:
    print(error)
