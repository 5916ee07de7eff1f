import copy
import time

before = time.monotonic(), time.perf_counter_ns(), time.time()
time.sleep(0.002)
print(time.monotonic() - before[0] > 0.0019, time.perf_counter_ns() > before[1], time.time() > before[2])
print(time.process_time() >= 0, time.get_clock_info("monotonic").monotonic)
utc = time.gmtime(1709251199.9)
print(utc, utc.tm_yday, utc[:3], utc.tm_gmtoff, utc == tuple(utc), copy.copy(utc).tm_gmtoff)
print(time.asctime(utc), time.strftime("%F %T %z %U %f", utc), time.strftime("%Y %b %d", (5, 0, 0, 0, 0, 0, 0, 0, -1)))
print(time.mktime(time.localtime(1e9)), time.strptime("2 29 2024", "%m %d %Y"), time.strptime("Thu Feb 29 23:59:59 2024"))
for attempt in (
    lambda: time.sleep(-1), lambda: time.sleep("1"), lambda: time.sleep(1e100), lambda: time.gmtime(float("nan")),
    lambda: time.gmtime(1e18), lambda: time.strftime("%Y", (1,)), lambda: time.asctime((1, 13, 1, 1, 1, 1, 1, 1, 1)),
    lambda: time.struct_time((1,)), lambda: time.strptime("1", "%"),
):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
