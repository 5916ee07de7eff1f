# Comparisons of containers: versions in order, records that changed, and a board that settles.
import bisect


def picks(seed):
    while True:
        seed = seed * 48271 % 2147483647
        yield seed >> 4


def versions(count):
    n, known, newest = picks(1), [], (0, 0, 0, "")
    for _ in range(count):
        version = (next(n) % 4, next(n) % 12, next(n) % 9, ("alpha", "beta", "rc")[next(n) % 3])
        if (1, 2) <= version < (3, 5):
            at = bisect.bisect_left(known, version)
            if at == len(known) or known[at] != version:
                known.insert(at, version)
        newest = max(newest, version)
    return len(known), newest


def record(i, edition):
    return {"id": i, "name": f"user{i}", "tags": ["a", "b", f"t{i % 5}"], "place": {"at": (i % 90, 1.5), "zone": i % (edition + 7) == 0}}


def changes(count, turns):
    editions = [[record(i, edition) for i in range(count)] for edition in range(4)]
    return sum(old != new for turn in range(turns) for old, new in zip(editions[turn % 4], editions[(turn + 1) % 4]))


def settle(seed):
    n = picks(seed)
    board, seen = [[next(n) % 3 for _ in range(8)] for _ in range(8)], []
    while board not in seen and len(seen) < 120:
        seen.append(board)
        board = [row[1:] + row[:1] if row < board[i - 1] else row for i, row in enumerate(board)]
    return len(seen)


def main():
    print(versions(60000))
    print(changes(2000, 100))
    print(sum(settle(seed) for seed in range(1, 300)))


main()
