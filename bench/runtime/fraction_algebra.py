# Fraction: Gaussian elimination, the odds of dice, and musical ratios.
from collections import defaultdict
from fractions import Fraction


def solve(rows):
    for i in range(len(rows)):
        pivot = max(range(i, len(rows)), key=lambda r: abs(rows[r][i]))
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [x / rows[i][i] for x in rows[i]]
        for r, row in enumerate(rows):
            if r != i and row[i] != 0:
                rows[r] = [x - row[i] * y for x, y in zip(row, rows[i])]
    return [row[-1] for row in rows]


def odds(dice, sides):
    totals = {0: Fraction(1)}
    for _ in range(dice):
        following = defaultdict(Fraction)
        for total, chance in totals.items():
            for face in range(1, sides + 1):
                following[total + face] += chance * Fraction(1, sides)
        totals = following
    return totals


def scale(limit):
    ratios = set()
    for top in range(1, limit):
        for bottom in range(1, limit):
            ratio = Fraction(top, bottom)
            while ratio >= 2:
                ratio /= 2
            while ratio < 1:
                ratio *= 2
            ratios.add(ratio)
    return sorted(ratios)


def main():
    for size in range(8, 22, 2):
        rows = [[Fraction((i * 7 + j * j * 3) % 11 - 5 + (i == j) * 9, i + j + 1) for j in range(size + 1)] for i in range(size)]
        print(sum(solve(rows)).limit_denominator(10**6))
    for dice in 10, 20, 30:
        print(float(sum(total**2 * chance for total, chance in odds(dice, 8).items())))
    ratios = scale(130)
    print(len(ratios), ratios[len(ratios) // 2], sum(Fraction(str(r)) == r for r in ratios), sum(round(r * 100) for r in ratios))


main()
