from decimal import Decimal
from fractions import Fraction as F
from statistics import *


def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!!", type(error).__name__, error)


for line in r"""
F(6, -4), F(" 1_0/4 "), F("-1.5e-2"), F(0.75), F(Decimal("1.1")), F(3.14159).limit_denominator(100)
F(1, 3) + F(1, 6), 1 - F(1, 3), F(2, 3) * 0.5, F(7, 2) // 2, F(7, 2) % 2, F(2, 3) ** -2, 4 ** F(1, 2), round(F(5, 2))
hash(F(1, 2)) == hash(0.5), F(1, 3) < 0.34, f"{F(1, 3):.3f}", f"{F(1000, 3):>8,}", f"{F(1, 800):.1e}"
mean([1, 2, 3]), mean([1, 2]), mean([F(1, 2), 1]), mean([Decimal("1.5"), 2]), fmean([1, 2], [3, 1]), harmonic_mean([40, 60])
median([3, 1, 2, 4]), mode("abb"), multimode("aabb"), quantiles(range(10)), variance([1, 2, 4]), stdev([1.5, 2.5, 2.75])
correlation([1, 2, 3], [2, 4, 7]), linear_regression([1, 2, 3], [2, 4, 7]), NormalDist(100, 15).inv_cdf(0.975), NormalDist(1, 2) * 2
F(1, 0)
F("1/")
mean([])
stdev([1])
""".strip().splitlines():
    attempt(line)
