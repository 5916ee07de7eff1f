# Set and frozenset algebra: live variables, the subset construction, and cliques.
def picks(seed, limit):
    while True:
        seed = seed * 48271 % 2147483647
        yield seed % limit


def liveness(seed, size):
    name, block = picks(seed, 24), picks(seed + 1, size)
    reads = [{f"v{next(name)}" for _ in range(2)} for _ in range(size)]
    writes = [{f"v{next(name)}" for _ in range(5)} for _ in range(size)]
    following = [((i + 1) % size, next(block)) for i in range(size)]
    live, changed = [set() for _ in range(size)], True
    while changed:
        changed = False
        for i in reversed(range(size)):
            after = set().union(*(live[j] for j in following[i]))
            before = reads[i] | (after - writes[i])
            if before != live[i]:
                live[i], changed = before, True
    return sum(map(len, live))


def determinise(size):
    moves = {(state, letter): frozenset({state + 1} if state < size else ()) for state in range(size + 1) for letter in "ab"}
    moves[0, "a"], moves[0, "b"] = frozenset({0, 1}), frozenset({0})
    start = frozenset({0})
    numbers, pending = {start: 0}, [start]
    while pending:
        states = pending.pop()
        for letter in "ab":
            reached = set()
            for state in states:
                reached |= moves[state, letter]
            reached = frozenset(reached)
            if reached not in numbers:
                numbers[reached] = len(numbers)
                pending.append(reached)
    return len(numbers)


def cliques(near, chosen, open_, done):
    if not open_ and not done:
        return 1
    pivot = max(open_ | done, key=lambda node: len(near[node] & open_))
    count = 0
    for node in open_ - near[pivot]:
        count += cliques(near, chosen | {node}, open_ & near[node], done & near[node])
        open_.remove(node)
        done.add(node)
    return count


def main():
    print(sum(liveness(seed, 300) for seed in range(1, 16)))
    print(determinise(14))
    node, near = picks(5, 120), {i: set() for i in range(120)}
    for _ in range(3500):
        a, b = next(node), next(node)
        if a != b:
            near[a].add(b)
            near[b].add(a)
    print(cliques(near, frozenset(), set(near), set()))


main()
