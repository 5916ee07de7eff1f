# Slices and slice assignment: a merge sort, a tour improved by reversals, an edit buffer and n-grams.
def numbers(seed, count, limit):
    out = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        out.append(seed % limit)
    return out


def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    out, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            out.append(right[j])
            j += 1
        else:
            out.append(left[i])
            i += 1
    return out + left[i:] + right[j:]


def improve(tour):
    for i in range(1, len(tour) - 2):
        for j in range(i + 2, min(i + 14, len(tour) - 1)):
            a, b = tour[i - 1 : i + 1]
            c, d = tour[j - 1 : j + 1]
            if abs(a - c) + abs(b - d) < abs(a - b) + abs(c - d):
                tour[i:j] = tour[i:j][::-1]
    return sum(abs(a - b) for a, b in zip(tour, tour[1:]))


def edit(line, places):
    cells = list(line)
    for turn, at in enumerate(places):
        cells[at : at + 2] = cells[at + 3 : at + 6]
        del cells[turn % 40 : turn % 40 + 1]
        line = line[:at] + line[at + 1 :] + line[at]
    return "".join(cells[::4]), line


def grams(text, size):
    counts = {}
    for i in range(len(text) - size):
        gram = text[i : i + size]
        counts[gram] = counts.get(gram, 0) + 1
    return len(counts)


def main():
    print(merge_sort(numbers(1, 30000, 10**6))[::6000])
    tour = numbers(2, 2000, 5000)
    print([improve(tour) for _ in range(6)])
    print(edit("the quick brown fox jumps over the lazy dog and runs", numbers(3, 80000, 40)))
    text = "".join("acgt"[n] for n in numbers(4, 60000, 4))
    print([grams(text, size) for size in (3, 5, 7)])


main()
