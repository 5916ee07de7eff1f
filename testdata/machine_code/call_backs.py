# A call-back that is inlined into min, max or sum(map()) is still called once for each item, in order, whatever it does.
import math
import sys
import traceback

N = 6000
POINTS = [17, 3, 88, 42, 3, 88, 61, 9]


def run(function, *late):
    """Warm a function up on plain ints, and then give it other things."""
    total = 0
    for i in range(N):
        total += function(POINTS, i % 100)
    outcomes = [total]
    for items, target in late:
        try:
            outcomes.append(function(items, target))
        except (ValueError, TypeError, ZeroDivisionError) as e:
            outcomes.append((type(e).__name__, [entry.name for entry in traceback.extract_tb(e.__traceback__)]))
    print(function.__name__, outcomes)


def nearest(items, target):
    return min(items, key=lambda p: abs(p - target))


def farthest(items, target):
    return max(items, key=lambda p: abs(p - target) / 2)


def shifted(items, target):
    return sum(map(lambda p: p + target, items))


def above(items, target):
    return sum(map(lambda p: p > target, items)) + max(map(lambda p: p > target, items))


def least_ratio(items, target):
    return min(map(lambda p: target / p, items))


for function in (nearest, farthest, shifted, above, least_ratio):
    run(
        function, ([], 1), ((5, 1, 9, 1.0, True), 0), ([4, 6, 4.0], 5), ([1, "a"], 1), ([2, 0], 1), ([2**62, 2**62, 2**62], 1),
        ([math.nan, 1.0, 2.0], 1), ([1.0, math.nan, 2.0], 1), (range(1, 4), 1), (list(range(1, 5000)), 77),
    )


def count(counter):
    counter[0] += 1
    return 0


def counted_in_a_list(items, target):
    counter = [0]
    return sum(map(lambda p: p + count(counter), items)) + counter[0]


def appended(items, target):
    seen = []
    return min(items, key=lambda p: p + (seen.append(p) is None)) + len(seen)


def advanced(items, target):
    def ticks():
        yield 1
        yield 2
        while True:
            yield 3

    clock = ticks()
    return sum(map(lambda p: next(clock), items)) + next(clock)


def sometimes_effect(items, target):
    log = []
    return max(items, key=lambda p: p if target < 99 else p + len(log) + (log.append(p) is None)) + len(log)


def looks_at_frames(items, target):
    return sum(map(lambda p: p if target >= 0 else len(sys._getframe(1).f_code.co_name), items))


def nested(items, target):
    return max(items, key=lambda p: min(items, key=lambda q: abs(q - p - target)))


def of_a_display(items, target):
    return min((target, items[0], 50), key=lambda p: -p) + max([items[1], target], key=lambda p: p % 7)


for function in (counted_in_a_list, appended, advanced, sometimes_effect, looks_at_frames, nested, of_a_display):
    run(function, ([1, 2], -1))

sum = lambda items: -1
print(shifted(POINTS, 1))
map = lambda function, items: [7]
print(least_ratio(POINTS, 1))


def repeated(item, n):
    return [item] * 3, [item] * n


for i in range(N):
    fixed, varying = repeated(POINTS, i % 20)
    assert len(fixed) == 3 and len(varying) == i % 20 and fixed[2] is POINTS and all(x is POINTS for x in varying)
print(repeated(1, -1), repeated(1, True), len(repeated(1, 5000)[1]))
