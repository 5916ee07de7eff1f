# The module closures. The parts that only coil refuses are in the compiler's own tests.
import closures
from closures import by_value, no_capture, no_escape


def counters(n):
    def count(step=n, *, times=1):
        "Counts."
        nonlocal n
        n += step * times
        return n

    count.label = "kept"
    first, second = by_value(count), by_value(count)
    print(first(), first(times=2), second(), n, count(), n, first.label, first.__doc__, first.__qualname__)


def recursion(base):
    @by_value
    def factorial(n):
        return n * factorial(n - 1) if n else base

    base = 0
    return factorial(4)


def promises(rows, column):
    @no_capture
    def negate(x):
        return -x

    @no_escape
    def key(row):
        return negate(row[column])

    return sorted(rows, key=key)


counters(1)
print(recursion(1), promises([(1,), (2,)], 0), [f() for f in [closures.by_value(lambda: i) for i in (1, 2)]])
try:
    by_value(len)
except TypeError as error:
    print(error)
