inf, nan = float("inf"), float("nan")


def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!!", type(error).__name__, error)


for line in r"""
0.1 + 0.2, 1e16, 1e-5, 123456789012345.6, -0.0, 5e-324, 1e22, 1e23
7.5 // 2, -7.5 // 2, 7.5 % -2, -0.0 % 3, divmod(1, 0.1), 1e300 % 7, -1 % inf, 1 // -inf
1.05**30, 2**0.5, (-8) ** (1 / 3), (-2.0) ** -3, 0.5**2000, 1**nan, (-1) ** inf
round(2.5), round(2.675, 2), round(0.125, 2), round(1250.0, -2), round(-0.4, 0), round(1e300, 5), round(inf, 1)
float(" 1_0.5e1 "), float("-Infinity"), float(b"1.5"), float("1e999"), float.from_number(3)
(0.1).hex(), float.fromhex("0x1.8p1"), float.fromhex("1p-1075"), (0.75).as_integer_ratio(), (2.0).is_integer()
f"{1234.5:,.2f}", f"{0.5:.0%}", f"{1e-7:g}", f"{-0.01:z.1f}", f"{nan:>+6F}", f"{1234.56789:012,.4_f}"
nan in [nan], float("nan") in [nan], len({nan, nan, float("nan")})
(1 + 2j) * (3 - 1j), (1 + 2j) / (3 - 1j), 1 / 2j, 1j**2, 2**1j, abs(3 + 4j), -1j, 0 - 1j, complex(inf, 0) * 2
complex("(1-2.5j)"), complex("j"), complex(1, -0.0), complex(imag=2), hash(1 + 2j), 3 + 0j == 3, f"{1 + 2j:>12.1f}"
1.0 % 0
1e308**2
0.0**-1
int(nan)
round(inf)
round(1.7e308, -308)
float("1__0")
float([])
0j**-1
1j < 2j
complex("1+")
complex(1, "2")
""".strip().splitlines():
    attempt(line)
