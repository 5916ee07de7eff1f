# Each operator becomes hot on tame operands, and then meets every edge.
import math
import zlib

BIG = 1 << 63
INTS = [0, 1, -1, 2, -2, 3, -7, 7, 62, 63, 64, 65, 1 << 31, -1 << 31, 1 << 32, (1 << 53) + 1, -(1 << 53) - 1, 3037000500, BIG - 1, -BIG, 1 - BIG]
FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 7.0, 1e308, -1e308, 5e-324, 2.0 ** 53, 2.0 ** 63, -2.0 ** 63, math.inf, -math.inf, math.nan]
TEMPLATE = """
def run(pairs):
    results = []
    for a, b in pairs:
        try:
            results.append({})
        except (ArithmeticError, ValueError) as e:
            results.append(type(e).__name__)
    return results
"""


def check(expression, lefts, rights):
    space = {"sqrt": math.sqrt}
    exec(TEMPLATE.format(expression), space)
    tame = [(lefts[5], rights[2 - (rights is INTS)]), (lefts[6], rights[6 + (rights is INTS)])]
    space["run"](tame * 1300)
    # Tame operands in between keep the machine code from being given up.
    results = space["run"]([pair for a in lefts for b in rights for pair in (tame[0], (a, b))])
    return format(zlib.crc32(repr(results).encode()), "08x")


for expression in ("a + b", "a - b", "a * b", "a / b", "a // b", "a % b", "a < b", "a == b", "not a >= b", "1 if a != b else 0",
                   "1 if a <= b else 0", "min(a, b)", "max(a, b)"):
    print(expression, *[check(expression, x, y) for x in (INTS, FLOATS) for y in (INTS, FLOATS)])
for expression in ("a << b % 70", "a >> b", "a << (b if b < 99 else 9)", "a & b ^ ~a | b", "a ** (b % 4)", "a // -1", "a % -1", "a // 8", "a % 8", "a % -8",
                   "a // 7", "a % 7", "a * 2", "a << 1", "a >> 64", "0 - a", "(a + 1) - 1", "(a & 255) * b", "(a > b) + (a > 0)", "(a > b) & (a > 0)"):
    print(expression, check(expression, INTS, INTS))
for expression in ("-a", "abs(a)", "sqrt(a)", "a * 0", "a + 0", "a - a", "a == a", "a * 1", "a / 2", "a * -1.0", "not a", "int(a)", "float(a)", "a ** 2"):
    print(expression, check(expression, INTS, INTS), check(expression, FLOATS, INTS))


def growing():
    n, total = 1, BIG - 5000
    for i in range(6000):
        total += 1
        if i > 5900:
            n *= -3
    print(n, total, sum(x for x in range(BIG // 5000 - 6000, BIG // 5000)))


growing()


def ranges(start, stop, step):
    count = last = 0
    for last in range(start, stop, step):
        count += 1
    return count, last


print(ranges(0, 6000, 1), [ranges(edge - 9, edge + 9, 4) for edge in (1 << 31, -1 << 31, BIG, -BIG)], ranges((1 << 31) - 9, (1 << 31) - 1, 5), ranges(5, -9, -3))


def indexes(items, at):
    found = []
    for i in at:
        try:
            found.append(items[i])
        except IndexError:
            found.append(None)
    return found[-9:]


for items in ([1, 2, 3], (1, 2, 3), "abc", "aé€", b"abc"):
    print(indexes(items, [1] * 3000 + [-1, -3, -4, 3, 1 << 32, -1 << 32, BIG - 1, -BIG, True]))
