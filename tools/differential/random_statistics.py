"""Prints one line per seeded case of random, statistics and fractions, to diff against CPython's."""

import operator
import random
import statistics
from decimal import Decimal
from fractions import Fraction

pick = random.Random(3)


def show(function, *args, **kwargs):
    try:
        result = repr(function(*args, **kwargs))
    except (ArithmeticError, TypeError, ValueError) as error:
        result = f"{type(error).__name__}: {error}"
    print(function.__name__ if function.__name__[0] != "_" else "", args, kwargs, result)


def close(function):
    """Rounds results whose last digit depends on the C library or on the order of operations."""

    def rounded(*args, **kwargs):
        return float(f"{function(*args, **kwargs):.11g}")

    return rounded


def fraction():
    return Fraction(pick.randint(-(10 ** pick.randint(0, 9)), 10 ** pick.randint(0, 9)), pick.choice([1, 2, 7, 40, 999]))


for seed in [*range(150), -5, 2**80, 1.5, "text", b"bytes"]:
    r = random.Random(seed)
    size = pick.choice([3, 20, 22, 90, 300])
    shuffled = list(range(12))
    r.shuffle(shuffled)
    print(seed, shuffled, r.random(), r.getrandbits(size), r.randbytes(5), r.randint(1, 10**size // 7), r.choice("abc"))
    show(r.randrange, pick.randint(-9, 9), pick.randint(-50, 50), pick.randint(-3, 3))
    show(r.sample, range(size), pick.randint(0, 25))
    show(r.sample, "abc", 4, counts=[2, 0, size])
    show(r.choices, "abcd", [1, 2.5, 0, size], k=5)
    show(r.choices, "abcd", k=5)
    show(r.binomialvariate, size, pick.random())
    a, b = pick.choice([0.3, 1, 2.5, 9]), pick.choice([0.5, 1, 4])
    for name in "uniform triangular gauss gauss normalvariate lognormvariate weibullvariate vonmisesvariate gammavariate betavariate".split():
        show(close(getattr(r, name)), a, b)
    show(close(r.triangular), 0, 10, a)
    show(close(r.expovariate), a)
    show(close(r.paretovariate), a)

KINDS = [lambda: pick.randint(0, 9), lambda: pick.uniform(0, 100), fraction, lambda: Decimal(pick.randint(1, 9999)) / 100]
for _ in range(300):
    kind = pick.choice(KINDS)
    data = [kind() for _ in range(pick.randint(0, 8))]
    for name in "mean fmean median median_low median_high median_grouped mode multimode variance pvariance stdev pstdev".split():
        show(getattr(statistics, name), data)
    show(statistics.harmonic_mean, [abs(x) for x in data])
    show(close(statistics.geometric_mean), data)
    show(statistics.variance, data, kind())
    show(statistics.quantiles, data, n=pick.randint(1, 10), method=pick.choice(["inclusive", "exclusive"]))
    x, y = [float(v) for v in data], [pick.randint(0, 5) for _ in data]
    show(statistics.covariance, x, y)
    show(statistics.correlation, x, y, method=pick.choice(["linear", "ranked"]))
    show(statistics.linear_regression, x, y, proportional=pick.random() < 0.3)
    normal = statistics.NormalDist(pick.randint(0, 9), pick.uniform(1, 3))
    show(normal.inv_cdf, pick.random() ** pick.choice([1, 1, 40]))
    show(close(normal.cdf), pick.uniform(0, 9))
    show(close(normal.pdf), pick.uniform(0, 9))
    show(close(normal.overlap), statistics.NormalDist(3, 2))
    kernel = pick.choice("normal logistic sigmoid uniform triangular parabolic quartic triweight cosine".split())
    show(close(statistics.kde([1, 2.5, 4], 1.5, kernel, cumulative=pick.random() < 0.5)), pick.uniform(0, 5))

for _ in range(3000):
    a, b = fraction(), pick.choice([fraction(), pick.randint(-3, 3), 0.75])
    op = pick.choice([operator.add, operator.sub, operator.mul, operator.truediv, operator.mod, divmod, operator.lt])
    show(op, *pick.choice([(a, b), (b, a)]))
    print(a, hash(a), round(a), round(a, pick.randint(-3, 3)), a.limit_denominator(pick.randint(1, 30)), int(a))
    parts = [["", "<", "*^", "="], ["", "+", " "], ["", "", "z"], ["", "#"], ["", "", "0"], ["", "14"], ["", ","]]
    parts += [["", ".0", ".3", ".8_"], ["", "e", "f", "g", "G", "%"]]
    show(format, a, "".join(map(pick.choice, parts)))
