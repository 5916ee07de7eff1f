# Chains of adapters: map, filter, zip, enumerate and itertools, over lists and over generators.
import operator
from itertools import accumulate, batched, chain, groupby, islice, pairwise, product, starmap, takewhile


def readings(count):
    seed = 11
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        yield seed % 200 - 60


def rising_runs(values):
    steps = starmap(operator.lt, pairwise(values))
    return max(sum(1 for _ in run) for rising, run in groupby(steps) if rising)


def table(lines):
    rows = (list(map(int, filter(None, map(str.strip, line.split(","))))) for line in lines)
    return [sum(column) for column in zip(*rows)]


def multiply(a, b):
    columns = list(zip(*b))
    return [[sum(map(operator.mul, row, column)) % 97 for column in columns] for row in a]


def main():
    print(rising_runs(readings(120000)))
    totals = accumulate(map(abs, filter(lambda v: v % 3, readings(10**6))))
    print(sum(i ^ total for i, total in enumerate(takewhile(lambda total: total < 4_000_000, totals))))
    print(table(", ".join(map(str, batch)) + "," for batch in batched(readings(90000), 6)))
    matrix = [list(row) for row in batched(readings(900), 30)]
    power = matrix
    for _ in range(12):
        power = multiply(power, matrix)
    print(list(islice(chain.from_iterable(power), 0, None, 150)))
    names = ["id", "kind", "size"]
    records = (dict(zip(names, values)) for values in product(range(300), "abcde", range(40)))
    print(sum(map(operator.itemgetter("size"), filter(lambda record: record["kind"] < "c", records))))


main()
