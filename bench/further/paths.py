# Shortest paths on a grid: a heap of tuples, dicts keyed by tuples, and a deque.
import heapq
from collections import defaultdict, deque


def build(size):
    graph = defaultdict(list)
    for x in range(size):
        for y in range(size):
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                if 0 <= x + dx < size and 0 <= y + dy < size:
                    graph[x, y].append(((x + dx, y + dy), (x * 31 + y * 17 + dx * 7) % 9 + 1))
    return graph


def cheapest(graph, start):
    best = {start: 0}
    heap = [(0, start)]
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > best[node]:
            continue
        for neighbour, weight in graph[node]:
            if cost + weight < best.get(neighbour, float("inf")):
                best[neighbour] = cost + weight
                heapq.heappush(heap, (cost + weight, neighbour))
    return best


def fewest_steps(graph, start):
    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        node, steps = queue.popleft()
        for neighbour, _ in graph[node]:
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append((neighbour, steps + 1))
    return steps


def main():
    graph = build(100)
    print(sum(max(cheapest(graph, (i, 3 * i)).values()) + fewest_steps(graph, (i, i)) for i in range(18)))


main()
