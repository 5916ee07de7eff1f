def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


bounds = [None, -9, -3, -1, 0, 2, 5, 9]
total = 0
for start in bounds:
    for stop in bounds:
        for step in (None, 2, -1, -3, 10**30):
            s = slice(start, stop, step)
            a = list(range(6))
            picked = a[s]
            assert tuple(picked) == tuple(a)[s] == tuple(range(6)[s]) == tuple(range(*s.indices(6)))
            del a[s]
            assert a == [x for x in range(6) if x not in picked]
            b = list(range(6))
            b[s] = [-x for x in picked]
            assert b == [-x if x in picked else x for x in range(6)]
            total += len(picked)
print(total)

a = [1, 2, 3]
a[1:1] = a
a[5:2] = "x"
a += a[:2]
a *= 2
a.insert(-100, 0)
a.insert(100, 9)
print(a, a.count(1), a.index(3, -6), a.pop(2), a.pop())
attempt(a.index, 77)
attempt(a.remove, 77)
attempt(a.pop, 77)
attempt([].pop)
attempt(a.__setitem__, slice(None, None, 2), [1])
attempt(a.__setitem__, slice(None), 1)
attempt(a.__getitem__, "x")
attempt(a.__getitem__, 10**30)
attempt(a.__delitem__, 99)
attempt(lambda: [1] + (1,))
attempt(lambda: [1] * 1.5)
attempt(lambda: [1] * 10**30)
attempt((1,).index, 2)
attempt(list, 1, 2)
attempt(tuple, x=1)

queue = list(range(3000))
for i in range(5000):
    assert queue.pop(0) == i
    if i < 2003:
        queue.append(3000 + i)
print(queue)

loop = [1]
loop.append((loop,))
print(loop, loop[1], (), 2 * (1,), [0] * -1)


class Stack(list):
    def __init__(self, items, name):
        super().__init__(items)
        self.name = name


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


s = Stack("ab", name="s")
s.extend(s)
print(s, s.name, type(s + s), type(s[:]), s == list(s), list(reversed(s)))
print(Point(1, 2), type(Point(1, 2)[:]), {(1, 2): "found"}[Point(1, 2)])

it = iter(a := [1])
print(list(it), a.append(2), list(it))
