# A promise that cannot be checked, or is broken, is an error. CPython has no counterpart to this output.
from closures import no_escape

for attempt in (
    lambda: no_escape(lambda: 0),
    lambda: exec("import closures\ndef f(n):\n @closures.no_capture\n def g(): return n"),
):
    try:
        attempt()
    except (TypeError, SyntaxError) as error:
        print(type(error).__name__, error)
