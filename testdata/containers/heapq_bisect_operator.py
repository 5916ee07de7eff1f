def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


import bisect
import heapq
import operator as op

data = [i * 37 % 23 for i in range(30)]
heap = data[:]
heapq.heapify(heap)
print(heap, heapq.heappushpop(heap, 5), heapq.heapreplace(heap, 50), [heapq.heappop(heap) for _ in range(4)])
heap = []
for x in data[:9]:
    heapq.heappush_max(heap, (x, "job"))
print(heapq.heappop_max(heap), heap)
pairs = list(enumerate(data))
for n in (0, 1, 3, 99):
    assert heapq.nsmallest(n, pairs, key=lambda p: p[1] % 4) == sorted(pairs, key=lambda p: p[1] % 4)[:n]
    assert heapq.nlargest(n, iter(pairs), key=lambda p: p[1] % 4) == sorted(pairs, key=lambda p: p[1] % 4, reverse=True)[:n]
print(list(heapq.merge([1, 3], [], [1.0, 2])), list(heapq.merge(["bb", "a"], ["cc"], key=len, reverse=True)))
attempt(heapq.heappop, [])
attempt(heapq.heappush, (), 1)

row = [1, 2, 2, 3]
bisect.insort_left(row, 2.0)
bisect.insort(row, 1.0)
print(row, bisect.bisect(row, 2), bisect.bisect_left(row, 2, 3), bisect.bisect_left(range(10**15), 10**20, key=lambda x: x * x))
attempt(bisect.bisect, row, 1, -1)

print(op.add(1, 2), op.__or__(1, 2), op.iadd([1], "a"), op.neg(1), op.not_(0), op.le(1, 1), op.concat("a", "b"))
print(op.countOf("aba", "a"), op.indexOf("ab", "b"), op.length_hint(iter([1, 2])), op.call(max, 1, 2))
getters = op.itemgetter(1, 0), op.attrgetter("__class__.__name__"), op.methodcaller("split", "b", maxsplit=1)
print(getters, [get("abcb") for get in getters])
attempt(op.concat, 1, 2)
attempt(op.attrgetter, 1)
