# Big ints: points on an elliptic curve, primes, fixed-point series, and bit sets.
from math import gcd, isqrt

PRIME = 2**255 - 19


def add(p, q):
    (x1, y1, z1, t1), (x2, y2, z2, t2) = p, q
    a, b = (y1 - x1) * (y2 - x2) % PRIME, (y1 + x1) * (y2 + x2) % PRIME
    c, d = 2 * t1 * t2 * 121665 % PRIME, 2 * z1 * z2 % PRIME
    e, f, g, h = b - a, d - c, d + c, b + a
    return e * f % PRIME, g * h % PRIME, f * g % PRIME, e * h % PRIME


def times(point, n):
    total = (0, 1, 1, 0)
    while n:
        if n & 1:
            total = add(total, point)
        point, n = add(point, point), n >> 1
    return total


def next_prime(n):
    while gcd(n, 3 * 5 * 7 * 11 * 13 * 17 * 19 * 2) > 1 or pow(2, n - 1, n) != 1:
        n += 1
    return n


def arctan_of_inverse(x, one):
    total = term = one // x
    n, sign = 1, 1
    while term:
        term //= x * x
        n, sign = n + 2, -sign
        total += sign * (term // n)
    return total


def subset_sums(weights):
    reachable = 1
    for weight in weights:
        reachable |= reachable << weight
    return reachable.bit_count()


def main():
    print(sum(times((9, 5, 1, 45), 3**150 + i)[0] for i in range(40)) % 10**20)
    print([next_prime(7**exponent) - 7**exponent for exponent in range(100, 130, 3)])
    one = 10**4000
    print(str(4 * (4 * arctan_of_inverse(5, one) - arctan_of_inverse(239, one)))[3980:3990], isqrt(2 * one * one) % 10**10)
    print(sum(subset_sums(range(first, first + 300, 7)) for first in range(1, 600)))
    a, b = 0, 1
    for _ in range(30000):
        a, b = b, a + b
    print(a % 10**10)


main()
