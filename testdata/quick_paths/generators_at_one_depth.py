# Loops over different generators take turns at one depth of the stack, so each finds the other's frame there.
import sys


def count(start):
    n = start
    while True:
        yield n
        n += 1


def interleave():
    first, second, seen = count(0), count(100), []
    for a in first:
        for b in second:
            seen.append((a, b))
            break
        if len(seen) == 4:
            return seen


print(interleave())


# One that is suspended while it handles an exception is handling it again each time that it is resumed.
def inner():
    yield report()
    yield report()


def report():
    return repr(sys.exception())


def handling():
    try:
        raise KeyError("mine")
    except KeyError:
        yield report()
        yield report()
        yield from inner()
        yield report()


for item in handling():
    print(item, report())
