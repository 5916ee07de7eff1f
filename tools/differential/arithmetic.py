"""Prints one line per case of int, float and complex arithmetic, math and cmath, to diff against CPython's."""

import cmath
import math
import operator
import random

pick = random.Random(4)
EDGES = [sign * x for x in (0.0, 0.5, 1.0, 2.5, 800.0, 1e-310, 1.5e308, math.inf) for sign in (1, -1)] + [math.nan]
POINTS = [complex(x, y) for x in EDGES for y in EDGES]


def rough(x):
    """Drops the last digits, which depend on the C library."""
    if isinstance(x, tuple):
        return " ".join(map(rough, x))
    return f"{x:.10g}" if isinstance(x, (float, complex)) else repr(x)


def show(function, *args, text=repr):
    try:
        result = text(function(*args))
    except (ArithmeticError, TypeError, ValueError) as error:
        result = f"{type(error).__name__}: {error}"
    print(function.__name__, args, result)


def integer():
    bits = pick.choice([0, 1, 3, 8, 31, 32, 53, 62, 63, 64, 65, 128, 300, 1100])
    return pick.choice([1, -1]) * pick.choice([pick.getrandbits(bits), (1 << bits) + pick.randint(-1, 1)])


def real():
    return pick.choice([pick.choice(EDGES), pick.uniform(-9, 9), pick.randint(-99, 99) / 10, math.ldexp(pick.random(), pick.randint(-70, 70))])


EXACT = [getattr(operator, name) for name in "add sub mul truediv floordiv mod lt le eq and_ or_ xor".split()] + [divmod]
for _ in range(10000):
    show(pick.choice(EXACT), pick.choice([integer, integer, real])(), pick.choice([integer, integer, real])())
    n, small = integer(), pick.randint(-2, 70)
    show(
        *pick.choice(
            [
                (pick.choice([operator.lshift, operator.rshift]), n, small),
                (pow, n, pick.randint(0, 9)),
                (pow, n, pick.choice([small, integer()]), integer()),
                (pick.choice([math.gcd, math.lcm]), n, integer()),
                (pick.choice([math.comb, math.perm]), pick.randint(0, 90), small),
                (pick.choice([hash, float, abs, operator.invert, math.isqrt, int.bit_count]), n),
                (pick.choice([math.fmod, math.remainder, math.nextafter, math.hypot]), real(), real()),
                (pick.choice([math.fsum, math.prod]), [real() for _ in range(4)]),
                (math.sumprod, [real() for _ in range(4)], [pick.choice([real(), small]) for _ in range(4)]),
            ]
        )
    )
    show(pick.choice(EXACT[:4]), pick.choice([*POINTS, *EDGES * 5]), pick.choice([*POINTS, *EDGES * 5]))

for name in "acos acosh asin asinh atan atanh cos cosh exp log log10 sin sinh sqrt tan tanh".split():
    for x in EDGES:
        show(getattr(math, name), x, text=rough)
    for z in POINTS:
        show(getattr(cmath, name), z, text=rough)
for x in EDGES:
    for name in "cbrt erf erfc exp2 expm1 gamma lgamma log1p log2 ulp frexp modf floor degrees".split():
        show(getattr(math, name), x, text=rough)
    for y in EDGES:
        for function in math.atan2, math.pow, cmath.rect:
            show(function, x, y, text=rough)
        show(cmath.polar, complex(x, y), text=rough)
        for power in 0, 3, -2, 0.5, 1 + 1j:
            show(pow, complex(x, y), power, text=rough)
