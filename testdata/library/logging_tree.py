import logging
import logging.config
import logging.handlers
import sys

logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)-7s %(name)s %(funcName)s:%(lineno)d %(message)s")
leaf = logging.getLogger("app.db.pool")
app = logging.getLogger("app")
print(leaf, leaf.parent is app, app.getChild("db").getChildren() == {leaf}, logging.getLevelName(25))


def work():
    leaf.debug("hidden")
    leaf.info("%s of %d", "one", 2)
    leaf.warning("%(key)s", {"key": "mapped"}, stacklevel=2)
    logging.error("at the root")


work()
handler = logging.StreamHandler(sys.stdout)
handler.setFormatter(logging.Formatter("{user}|{message}", style="{", defaults={"user": "-"}))
handler.addFilter(lambda record: "secret" not in record.msg)
app.addHandler(handler)
app.propagate = False
app.setLevel(logging.DEBUG)
leaf.debug("shown")
leaf.debug("secret")
logging.LoggerAdapter(leaf, {"user": "ann"}).info("adapted")
leaf.error("failed", exc_info=KeyError("k"))
logging.disable(logging.INFO)
leaf.info("disabled")
logging.disable(logging.NOTSET)
record = logging.makeLogRecord({"msg": "timed", "created": 86400.0, "msecs": 7})
formatter = logging.Formatter("$asctime $message", style="$")
formatter.converter = __import__("time").gmtime
print(formatter.format(record))
logging.config.dictConfig({
    "version": 1,
    "formatters": {"short": {"format": "[%(levelno)s] %(message)s"}},
    "handlers": {
        "buffer": {"class": "logging.handlers.MemoryHandler", "capacity": 9, "target": "out"},
        "out": {"class": "logging.StreamHandler", "formatter": "short", "stream": "ext://sys.stdout"},
    },
    "loggers": {"app": {"handlers": ["buffer"], "level": "INFO"}},
})
leaf.info("buffered")
print("before the flush")
leaf.error("flushes")
for attempt in (lambda: app.setLevel("LOUD"), lambda: app.info("", extra={"name": 1}), lambda: logging.Formatter("none")):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
