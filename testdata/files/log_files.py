import datetime
import io
import logging.config
import os
import tempfile
from logging.handlers import TimedRotatingFileHandler, WatchedFileHandler

logging.config.fileConfig(io.StringIO("""
[loggers]
keys = root, app
[handlers]
keys = out
[formatters]
keys = plain
[logger_root]
level = ERROR
handlers = out
[logger_app]
qualname = my.app
level = INFO
handlers = out
propagate = 0
[handler_out]
class = StreamHandler
args = (sys.stdout,)
formatter = plain
[formatter_plain]
format = %(levelname)s %(name)s %(message)s %(extra)s
defaults = {"extra": 1}
"""))
logging.getLogger("my.app").info("shown")
logging.info("hidden")

record = logging.makeLogRecord({"msg": "line"})
with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "log")
    for when in "s", "h", "midnight", "W0", "W3", "W6":
        for at in None, datetime.time(3), datetime.time(20):
            handler = TimedRotatingFileHandler(path, when, utc=True, atTime=at, delay=True)
            print(handler.computeRollover(1_700_136_000), end=" ")
        print()
    handler = TimedRotatingFileHandler(path, "D", backupCount=2, utc=True)
    for day in range(1, 5):
        handler.rolloverAt = -day * 86400
        handler.emit(record)
    handler.close()
    print(sorted(os.listdir(folder)))

    handler = WatchedFileHandler(path)
    os.rename(path, path + ".old")
    handler.emit(record)
    handler.close()
    with open(path) as file:
        print(file.read())
