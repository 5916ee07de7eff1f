# The operators on big ints agree with the methods of int, which are their generic form.
import operator

sizes = [0, 1, 5, 2**62, 2**63, 2**64 - 1, 2**64, 3**50, 2**127, 2**128 - 1, 7**90, 2**640 - 1, 11**700]
values = sizes + [-n for n in sizes[1::2]]
checksum = 0
for a in values:
    for b in values:
        results = {"add": a + b, "sub": a - b, "mul": a * b, "and": a & b, "or": a | b, "xor": a ^ b, "lt": a < b, "eq": a == b}
        if b:
            results |= {"floordiv": a // b, "mod": a % b}
        for name, result in results.items():
            assert result == getattr(int, f"__{name}__")(a, b), (name, a, b)
            checksum = hash((checksum, result))
    for n in (0, 1, 3, 63, 64, 65, 200, 5000):
        assert (a << n, a >> n) == (a.__lshift__(n), a.__rshift__(n)), (a, n)
    for n in (0, 1, 2, 7, 30):
        assert a**n == a.__pow__(n), (a, n)
print(checksum)

# A short quotient is found from the leading bits, which cannot settle those on the edge.
for divisor in (2**63, 2**64 - 1, 2**200, 2**200 - 1, 2**200 + 1, 3**300):
    for quotient in (0, 1, 9, 2**30, 2**47, 2**48 - 1, 2**49, 2**70):
        for rest in (0, 1, divisor // 2, divisor - 1):
            n = quotient * divisor + rest
            assert (n // divisor, n % divisor) == (quotient, rest), (divisor, quotient, rest)
print(operator.lt(-(2**70), 3), 3 < 2**70, 2**70 != 3)
