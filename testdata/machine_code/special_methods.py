# Comparison, truth, length and unary methods in hot loops, as their answers, effects and classes change.
import sys


class Point:
    def __init__(self, x):
        self.x = x

    def __eq__(self, other):
        if not isinstance(other, Point):
            return NotImplemented
        return self.x == other.x

    def __lt__(self, other):
        return self.x < other.x

    def __len__(self):
        return self.x

    def __neg__(self):
        return Point(-self.x)


class Loud(Point):
    def __gt__(self, other):
        calls.append("reflected")
        return "yes"


class Counted:
    def __init__(self):
        self.asked = 0
        self.limit = 30_000

    def __bool__(self):
        if self.limit == 0:
            self.asked += 1
            calls.append(sys._getframe(1).f_code.co_name)
        return self.asked % 2 == 0


def tally(odd_one):
    total = 0
    for i in range(30_000):
        a, b = Point(i & 3), Point(2)
        if i == 29_990:
            a, b = odd_one
        try:
            total += (a == b) + 2 * (a != b) + len(a) + (-a).x
            if a < b:
                total += 5
            if a:
                total += 7
        except (TypeError, ValueError, AttributeError) as e:
            print(i, type(e).__name__, e)
    return total


def spin(counted):
    total = 0
    for _ in range(30_005):
        counted.limit = max(counted.limit - 1, 0)
        if counted:
            total += 1
        total += not counted
    return total, counted.asked


calls = []
for pair in [(Point(1), 1), (Point(-1), Point(0)), (Point(1.5), Point(0)), (Point(1), Loud(0))]:
    print(tally(pair), calls)
Point.__ne__ = lambda self, other: False
print(tally((Point(1), Point(1))))
Point.__bool__ = lambda self: False
print(tally((Point(1), Point(1))))
calls.clear()
print(spin(Counted()), len(calls), set(calls))
