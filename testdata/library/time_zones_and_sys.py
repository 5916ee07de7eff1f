# tzset reads TZ, and sys lists the attributes that it makes late.
import datetime, os, sys, time

for zone in "Asia/Tokyo", ":Europe/Paris", "EST+05EDT,M3.2.0,M11.1.0", "<+0330>-3:30", "UTC0", "":
    os.environ["TZ"] = zone
    time.tzset()
    summer = datetime.datetime.fromtimestamp(1720000000)
    print(summer, summer.timestamp(), summer.astimezone().tzname(), time.ctime(1704067200), time.timezone, time.altzone)
    print(time.mktime((2024, 7, 1, 0, 0, 0, 0, 0, -1)), time.localtime(1720000000).tm_isdst)

print([name for name in ("stdin", "__stdout__", "flags", "version_info", "excepthook", "argv") if name not in dir(sys)])
exec("from sys import *", names := {})
print("stdout" in names, "version_info" in names, "_getframe" in names)
