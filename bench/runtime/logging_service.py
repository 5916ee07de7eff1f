# logging: a service logs its requests through a tree of loggers, with filters, formats and exceptions.
import io
import logging
import zlib


class Tenant(logging.Filter):
    def filter(self, record):
        record.tenant = getattr(record, "tenant", "-")
        return True


def handler(level, layout):
    made = logging.StreamHandler(io.StringIO())
    made.setLevel(level)
    made.setFormatter(layout)
    made.addFilter(Tenant())
    logging.getLogger().addHandler(made)
    return made.stream


def serve(number):
    log = logging.getLogger("shop.web")
    log.debug("headers of %d: %r", number, {"accept": "*/*"})
    log.info("GET /items/%d took %.1f ms", number, number % 97 / 3, extra={"tenant": f"t{number % 5}"})
    store = logging.LoggerAdapter(logging.getLogger("shop.store.items"), {"tenant": "db"})
    store.debug("query %s", number)
    if number % 4 == 0:
        store.warning("slow query for %(id)d", {"id": number})
    try:
        return 100 // (number % 200)
    except ZeroDivisionError as error:
        log.error("request %d failed: %s", number, error)


def main():
    logging.getLogger().setLevel(logging.INFO)
    everything = handler(logging.INFO, logging.Formatter("%(levelname)-8s %(name)s [%(tenant)s] %(funcName)s:%(lineno)d %(message)s"))
    timed = handler(logging.INFO, logging.Formatter("%(asctime)s %(module)s %(message)s"))
    problems = handler(logging.WARNING, logging.Formatter("{levelname}: {message} ({filename})", style="{"))
    for number in range(16_000):
        serve(number)
    print(zlib.crc32(everything.getvalue().encode()), len(timed.getvalue()), problems.getvalue()[-60:])


main()
