# A promise that cannot be kept or checked is an error. CPython has no counterpart to this output.
from closures import no_escape


class Hoard(list):
    sort = lambda self, key: self.append(key)


def order(rows):
    @no_escape
    def key(row):
        return row

    rows.sort(key=key)


order([2, 1])
for attempt in (
    lambda: order(Hoard()),
    lambda: no_escape(lambda: 0),
    lambda: exec("import closures\ndef f(n):\n @closures.no_capture\n def g(): return n"),
):
    try:
        attempt()
    except (RuntimeError, TypeError, SyntaxError) as error:
        print(type(error).__name__, error)
