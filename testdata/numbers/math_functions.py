import cmath
from math import *


def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!!", type(error).__name__, error)


for line in r"""
exp(1), log(10), log(8, 2), log10(1000), log2(10**400), log(10**400), sqrt(2), pow(1.1, 10)
sin(pi), cos(pi / 3), tan(pi / 4), atan2(-1, -1), asin(0.5), degrees(pi), radians(90), hypot(3, 4, 12), dist((0, 0), (1, 1))
floor(-2.5), ceil(2.5), trunc(-1e20), floor(True), fmod(-7, 2), remainder(7, 2), modf(-1.5), frexp(8), ldexp(1, -1074)
gcd(), gcd(-12, 18, 10**30), gcd(-2**63, 0), lcm(4, -6, 10), lcm(0, 3), isqrt(10**41), isqrt(2**62 - 1)
factorial(20), factorial(25), comb(61, 30), comb(100, 50), comb(3, 5), perm(10, 3), perm(4), comb(10**30, 2)
fsum([0.1] * 10), fsum([1e100, 1, -1e100]), fsum([2.0**53, 1, 2.0**-100]), prod([2, 2.5], start=2), sumprod([0.1] * 10, [1] * 10)
gamma(6), lgamma(1), erf(0), ulp(1), nextafter(0, -1), nextafter(1, 2, steps=3), fma(2, 3, 4), isclose(1, 1 + 1e-10)
cmath.sqrt(-4), cmath.sqrt(complex(-4, -0.0)), cmath.exp(pi * 1j), cmath.log(-1), cmath.polar(1j), cmath.rect(2, 0), cmath.acos(1)
sqrt(-1)
log(0)
log(1, 1)
acos(2)
sin(inf)
gamma(-1)
exp(1000)
pow(0, -1)
factorial(-1)
factorial(2.0)
fsum([inf, -inf])
sumprod([1], [])
cmath.log(0)
cmath.exp(1000)
""".strip().splitlines():
    attempt(line)
