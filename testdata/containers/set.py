def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


a, b = set(range(0, 60, 7)), frozenset(range(0, 90, 14))
print(a | b, b | a, a & b, b & a, a - b, b - a, a ^ b, b ^ a, sep="\n")
print(a.union([100], (200,)), a.intersection(range(30), b), a.difference([0], {7: 1}), a.symmetric_difference([0, 1, 1]))
print(a <= a, a < a, a >= {0}, a != b, a.issubset(range(60)), a.issuperset([0, 1]), a.isdisjoint([1]))
print(hash(frozenset([1, 2, 3])), hash(frozenset()), {1} in {frozenset([1])}, frozenset(b) is b)
a -= b
a ^= {1, 7}
a &= set(range(40))
a.update([2], [3])
print(a, a.pop(), set(), frozenset())
attempt(a.remove, (9, 9))
attempt(set().pop)
attempt(a.add, [])
attempt(lambda: a | [1])
attempt(set, 1)


class Tags(set):
    pass


print(Tags([1]), Tags(), type(Tags() | Tags()), Tags([1]) == {1})


def grow():
    for x in a:
        a.add(x + 1000)


attempt(grow)

refilled = set(range(100))
unstarted = iter(refilled)
refilled.clear()
refilled.update(range(100))
print(len(list(unstarted)))
