def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


import copy
from collections import OrderedDict, defaultdict, deque

d, model = deque(), []
for i in range(400):
    at = i * 7 % (len(model) + 1)
    d.insert(at, i)
    model.insert(at, i)
    if i % 3 == 2:
        del d[at // 2], model[at // 2]
    d.rotate(i)
    cut = -i % len(model)
    model = model[cut:] + model[:cut]
    assert list(d) == model
print(len(d), d[0], d[-1], d.index(399), list(reversed(d)) == model[::-1])

d = deque("abc", maxlen=4)
d.extendleft("xy")
print(d, d * 2, d + deque("z"), d.pop(), d < deque("z"), copy.deepcopy(d), deque("a", 0))
attempt(deque().popleft)
attempt(d.remove, 0)
attempt(lambda: [d.append(x) for x in d])
attempt(d.insert, 0, 0)

groups = defaultdict(list, a=[1])
groups["b"].append(2)
print(groups, groups.get("c"), groups | {1: 1}, {1: 1} | groups, copy.deepcopy(groups), groups.copy())
attempt(defaultdict().__getitem__, 1)
attempt(defaultdict, 1)

o = OrderedDict(a=1, b=2, c=3)
o.move_to_end("a")
o.move_to_end("c", last=False)
print(o, o.keys(), list(reversed(o.items())), o == dict(a=1, b=2, c=3), o == OrderedDict(a=1, b=2, c=3))
print(o.popitem(last=False), o | {"z": 0}, copy.deepcopy(o), o.keys() & {"a"}, OrderedDict.fromkeys("x"), OrderedDict())
attempt(lambda: [o.move_to_end(k) for k in o])


class Logged(OrderedDict):
    def __setitem__(self, key, value):
        print("set", key)
        super().__setitem__(key, value)


print(Logged([(1, 2)], x=3).setdefault("y", 4))
