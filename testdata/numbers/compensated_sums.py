# Where sum() compensates for rounding, and where it has stopped.
class Float(float):
    def __float__(self): return 99.0


class Int(int):
    def __float__(self): return 99.0


tenths = [0.1] * 10
for first in (
    [], [2**63, -2**63], [-5, 2**63, -2**63 + 5], [2**62, 2**62, -2**63], [Int(0)], [True, -1], [Float(0)],
    [0.0, Int(0)], [0.0, Int(2**70), -2**70], [0.0, 2**70, -2**70], [0.0, Float(0)], [0j], [0.0, 0j], [0.1j] * 10,
    [0j, Float(0), Int(0)], [1e100 + 0j, 1, -10**100], [0.0, 10**400], [0j, 10**400], [1e308, 1e308], [1e308j, 1e308j],
):
    items = first + tenths
    try:
        print(sum(items), sum(x for x in items), sum(iter(items), 0.0))
    except OverflowError as error:
        print(error)
zero = complex(-0.0, -0.0)
print(sum(tenths, False), sum(tenths, 2**64 - 2**64), sum([-0.0], -0.0), sum([zero, -0.0], zero))
