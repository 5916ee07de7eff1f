"""Prints one line per seeded case of formatting, parsing or rounding a number, to diff against CPython's."""

import random
import sys

pick = random.Random(1)
SPEC = [["", "", "", "<", ">", "=", "*^", "0=", "é<"], ["", "", "+", " ", "-"], [""] * 7 + ["z"], ["", "", "#"]]
SPEC += [["", "", "0"], ["", "", "7", "12", "25"], ["", "", "", ",", "_"]]
PRECISIONS = ["", "", ".0", ".1", ".2", ".6", ".17", ".30", ".7_", ".,"]
PIECES = [*"0011223456789", *"._eE+-jx ()", "0x", "0b", "inf", "nan", "٣", "p", "f"]


def integer():
    return pick.choice([1, -1]) * pick.getrandbits(pick.choice([1, 7, 20, 53, 63, 64, 200]))


def real():
    return pick.choice([1, -1]) * pick.choice(
        [
            pick.random() * float(f"1e{pick.randint(-8, 20)}"),
            pick.randint(0, 99999) / 10 ** pick.randint(0, 5),
            pick.randint(0, 99) / 8,
            float(f"{pick.random():.17f}e{pick.randint(-324, 308)}"),
            float(pick.choice(["0", "inf", "nan", "1e16", "9.9999995", "1e-4", "1e22"])),
        ]
    )


def case():
    layout = "".join(map(pick.choice, SPEC))
    text = "".join(pick.choices(PIECES, k=pick.randint(1, 5)))
    percent = "%" + "".join(pick.sample("+- #0", pick.randint(0, 2))) + pick.choice(["", "9"]) + pick.choice(PRECISIONS[:8])
    return pick.choice(
        [
            (format, integer(), layout + pick.choice(["", *"ddbxXonc", ".2f", "e", ".3"])),
            (format, real(), layout + pick.choice(PRECISIONS) + pick.choice(["", "", *"eEfFgGn%d"])),
            (format, real(), layout + pick.choice(PRECISIONS) + pick.choice(["", "f", "g"])),
            (format, complex(real(), real()), layout + pick.choice(PRECISIONS) + pick.choice(["", "", *"efgG"])),
            (str.__mod__, percent + pick.choice("dixXoefgG"), pick.choice([integer(), integer(), real()])),
            (round, pick.choice([integer(), real(), real()]), pick.choice([None, *range(-4, 9), 20, -20])),
            (pick.choice([float, complex, int, float.fromhex]), text),
            (int, text, pick.choice([0, 2, 16, 36])),
            (pick.choice([repr, float.hex, float.as_integer_ratio, int]), real()),
        ]
    )


for _ in range(int(sys.argv[1]) if sys.argv[1:] else 20000):
    function, *args = case()
    try:
        result = ascii(function(*args))
    except (ArithmeticError, TypeError, ValueError) as error:
        result = f"{type(error).__name__}: {error}"
    print(function.__name__, args, result)
