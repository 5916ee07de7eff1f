# Loops over strs and sets keep their place in a register.
import heapq

text, numbers = "aé東\U0001f600\ud800z", {1, 9, 17, 200}
print(ascii([a + b for a in text for b in text[:2]]), [a * b for a in numbers for b in numbers if a < b])
lazy = (n for n in numbers), (c for c in text)
print(next(lazy[0]), list(lazy[0]), ascii((next(lazy[1]), list(lazy[1]))), list(numbers), list({3: 4, 1: 2}))
late = (n for n in numbers)
numbers.add(5)
for changing in late, (numbers.discard(n) for n in numbers):
    try:
        list(changing)
    except RuntimeError as e:
        print(e)


def pausing():
    for c in "xy":
        for n in frozenset([1, 2]):
            yield c, n


print(list(pausing()), [n for n in (1, 2, 3) if n > 1], [n for pair in [(1, 2), (3, 4)] for n in pair])
heap = [(1, (2, 1)), (1, (2,)), (1, (1, 9.5)), (1, (1, 9)), (0,), (1, (2, 1), "a")]
heapq.heapify(heap)
print([heapq.heappop(heap) for _ in range(6)])
grown = "é" * 300
for i in range(3):
    before, grown = grown, f"{grown}{i:02},"
print(before[-7:], grown[-10:], len(grown))
front, other = list(range(300)), list(range(300))
for i in range(3000):
    front.insert(0, i)
    if i % 7 == 0:
        front.append(front.pop(0) + front.pop())
    if i % 500 < 20:
        other.insert(0, i)
print(len(front), front[:3], front[-3:], sum(i * n for i, n in enumerate(front)), other[:2], len(other))
