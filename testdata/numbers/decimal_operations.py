import contextvars
import numbers
from decimal import *
from fractions import Fraction

D = Decimal


def within(source, **settings):
    with localcontext(**settings) as context:
        context.clear_flags()
        return eval(source), [signal.__name__ for signal in context.flags if context.flags[signal]]


def trapping(signal, source):
    with localcontext() as context:
        context.traps[signal] = True
        return eval(source)


def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!!", type(error).__name__, error)


for line in r"""
D("1.10") + D("2.205"), D("1.30") * 2, 1 / D(7), D(-7) // 2, D(-7) % 2, D(2) ** 100, D(2) ** D("0.5"), pow(D(3), 100, 7)
D(2).sqrt(), D(1).exp(), D(10).ln(), D(2).log10(), D("120.00").normalize(), D("1e5").to_eng_string()
[str(D("-2.5").quantize(1, mode)) for mode in (ROUND_UP, ROUND_DOWN, ROUND_CEILING, ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_05UP)]
D(0.1), D(" 1_000 "), D((1, (1, 5), -1)), D("-1.50").as_tuple(), D("1.25").as_integer_ratio(), round(D("2.675"), 2), int(D("-9.9"))
D("0.5") == 0.5, D("0.1") < 0.1, D("0.5") == Fraction(1, 2), Fraction(1, 3) > D("0.3"), hash(D("2.50")) == hash(2.5)
isinstance(D(1), numbers.Number), isinstance(D(1), numbers.Real), D("nan") == D("nan"), sum([D("0.1")] * 3)
f"{D('1234.565'):,.2f}", f"{D('0.256'):.1%}", f"{D('-12'):08}", f"{D('12345'):.2e}", f"{D('inf'):010}"
within("D(2) / 3", prec=5, rounding=ROUND_DOWN), getcontext().prec
within("D(1) / 0, D(0) / 0", traps=[])
within("D(1) / 1024", prec=MAX_PREC)
contextvars.Context().run(lambda: setcontext(Context(prec=3)) or D(1) / 3), D(1) / 3
Context(prec=3).create_decimal("1.2345"), Context(prec=3).add(1000, 1), BasicContext, IEEEContext(64)
trapping(Inexact, "D(1) / 3")
trapping(FloatOperation, "D(1.5)")
D("abc")
D(1) / 0
D("1e999999") * 10
D(1) + 1.5
D("1e30").quantize(D("0.01"))
D("nan") < 1
format(D(1), "d")
Context(prec=0)
""".strip().splitlines():
    attempt(line)
