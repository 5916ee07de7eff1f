# A variable used as an operand keeps the value that it had when it was evaluated.
def walrus(a):
    print(a + (a := 10), (a, a := a + 1, a), [a, (a := 0)][0], a)
    print((a := 1) + (a := 2), a < (a := 5) < (a := 3), a)
    table = {}
    table[(a := 7)] = a
    a = table and a or 0
    b = a
    a, b = b + 1, a
    a, a = 1, 2
    first, *rest = rest = [a, b]
    print(table, first, rest, f"{a}{(a := 4)}{a:>{(a := 3)}}")


def failure_leaves_the_target(a, b):
    try:
        a, b = b, 1 // 0
    except ZeroDivisionError:
        print(a, b)
    try:
        a, b = iter([5, 6, 7])
    except ValueError:
        print(a, b)
    try:
        a = [b, *b]
    except TypeError:
        print(a, b)


def finally_after_return(a):
    try:
        return a
    finally:
        a = "changed"


def promoted_closure_writes():
    kept = []

    class Sink:
        def sort(self, key):
            kept.append(key)

        def __neg__(self):
            return kept[0](0)

    def bump(_):
        nonlocal level
        level *= 10
        return 1

    level, sink = 1, Sink()
    sink.sort(key=bump)
    print(level + -sink, level)


def kept_from_each_run():
    kept = []

    class Sink:
        sort = staticmethod(lambda key: kept.append(key))

    for items in ("ab", "cd"):
        [Sink().sort(key=lambda: item) for item in items]
    print([get() for get in kept])


def inlined_arguments(n):
    def pair(a, b=5, *, c=6):
        nonlocal n
        n += 1
        return a, b, c

    def count_down(k):
        for step in iter(range(9)):
            k -= step
            if k < 0:
                return step

    print(pair(n, pair(n, c=n)), pair(b=n, a=n), count_down(n), n)


walrus(1)
failure_leaves_the_target(1, 2)
print(finally_after_return("kept"))
promoted_closure_writes()
kept_from_each_run()
inlined_arguments(1)
