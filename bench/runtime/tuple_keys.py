# Tuples and named tuples as keys: the game of life, a search over states, and a pivot table.
from collections import Counter, defaultdict, deque, namedtuple

Point = namedtuple("Point", "x y")
State = namedtuple("State", "place keys")
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def life(cells, turns):
    for _ in range(turns):
        near = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
        cells = {cell for cell, n in near.items() if n == 3 or n == 2 and cell in cells}
    return len(cells)


def collect(size):
    walls = {Point(x, y) for x in range(size) for y in range(size) if (x * 7 + y * 13) % 11 == 3}
    keys = {Point(size - 1, 0): 1, Point(0, size - 2): 2, Point(size // 2, size // 2 + 1): 4}
    start = State(Point(0, 0), 0)
    steps, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            place = Point(state.place.x + dx, state.place.y + dy)
            if 0 <= place.x < size and 0 <= place.y < size and place not in walls:
                reached = State(place, state.keys | keys.get(place, 0))
                if reached not in steps:
                    steps[reached] = steps[state] + 1
                    queue.append(reached)
    return len(steps), max(steps.values())


def pivot(count):
    regions, goods = ["north", "south", "east", None], ["tea", "rice", "salt", "oil", "flour"]
    totals = defaultdict(int)
    for i in range(count):
        totals[regions[i % 4], goods[i % 5], (2020 + i % 3, i % 12 + 1), i % 7 == 0] += i % 100
    return len(totals), max(totals.values())


def main():
    print(life({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}, 250))
    print(collect(48))
    print(pivot(150000))


main()
