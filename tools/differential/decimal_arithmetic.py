"""Prints one line per seeded case of decimal arithmetic, to diff against CPython's."""

import decimal
import operator
import random
import sys
from decimal import Decimal

pick = random.Random(2)
ROUNDINGS = ["ROUND_" + name for name in "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP".split()]
UNARY = """abs exp ln log10 logb minus plus next_minus next_plus normalize sqrt to_integral_exact to_integral_value
    to_eng_string number_class create_decimal logical_invert""".split()
BINARY = """add subtract multiply divide divide_int divmod remainder remainder_near power quantize compare
    compare_signal compare_total compare_total_mag max min max_mag min_mag next_toward scaleb shift rotate
    same_quantum logical_and logical_or logical_xor add subtract multiply divide power quantize""".split()
OPERATORS = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "divide": operator.truediv}
SPECIAL = "0 0.00 0E+7 0E-40 1 1.000 10 0.1 Inf NaN sNaN NaN123 sNaN45678 2 0.5 9.9999 1E+9 1E-9 4 0.25".split()
SPEC = [["", "", "<", "*^", "="], ["", "+", " "], ["", "", "", "z"], ["", "", "14", "014"], ["", ",", "_"]]
SPEC += [["", ".0", ".2", ".9"], ["", "e", "E", "f", "f", "g", "G", "%"]]


def operand(op):
    if op.startswith("logical") and pick.random() < 0.9:
        return Decimal("".join(pick.choices("01", k=pick.randint(1, 12))))
    sign, kind = pick.choice(["", "", "-"]), pick.random()
    if kind < 0.15:
        return Decimal(sign + pick.choice(SPECIAL))
    if kind < 0.35:
        return Decimal(sign + str(pick.randint(0, 12)))
    digits = "".join(pick.choices(pick.choice(["0123456789", "0123456789", "09", "05"]), k=pick.choice([1, 3, 6, 19, 20, 28, 39, 45])))
    return Decimal(f"{sign}{digits}E{pick.choice([0, -2, pick.randint(-25, 10), 1 - len(digits), pick.randint(-120, 120)])}")


for _ in range(int(sys.argv[1]) if sys.argv[1:] else 20100):
    limit = pick.choice([9, 99, 999999, 999999])
    prec, rounding, clamp = pick.choice([1, 3, 9, 19, 28, 28, 50]), pick.choice(ROUNDINGS), int(pick.random() < 0.2)
    context = decimal.Context(prec, rounding, -limit, limit, clamp=clamp if prec <= limit else 0, flags=[], traps=[])
    names, arity = pick.choices([(UNARY, 1), (BINARY, 2), (["fma", "power"], 3), (["format", "convert"], 1)], [6, 12, 1, 2])[0]
    op = pick.choice(names)
    args = [operand(op) for _ in range(arity)]
    if op == "format":
        args.append("".join(map(pick.choice, SPEC)))
    try:
        with decimal.localcontext(context):
            if op == "format":
                result = format(*args)
            elif op == "convert":
                x = args[0]
                result = x.as_tuple(), float(x), int(x), round(x), round(x, 2), hash(x), x.as_integer_ratio(), x < 0.1
            elif op in OPERATORS and pick.random() < 0.7:
                result = OPERATORS[op](*args)
                context = decimal.getcontext()
            else:
                result = getattr(context, op)(*args)
    except (ArithmeticError, TypeError, ValueError) as error:
        result = f"{type(error).__name__}: {error}"
    if op == "power" and context.flags[decimal.Underflow] and "HALF" not in rounding:
        continue  # a listed difference
    flags = sorted(signal.__name__ for signal, raised in context.flags.items() if raised)
    print(prec, rounding, limit, context.clamp, op, *args, "->", result, flags)
