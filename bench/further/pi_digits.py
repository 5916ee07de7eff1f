# Digits of pi from a spigot, then a 64-bit hash of them: large ints, and ints just past a word.
from itertools import islice


def digits():
    numerator, carried, denominator, k = 1, 0, 1, 0
    while True:
        k += 1
        odd = 2 * k + 1
        numerator, carried, denominator = numerator * k, (carried + 2 * numerator) * odd, denominator * odd
        if numerator > carried:
            continue
        digit = (3 * numerator + carried) // denominator
        if digit == (4 * numerator + carried) // denominator:
            yield digit
            numerator, carried = numerator * 10, (carried - digit * denominator) * 10


def main():
    text = "".join(map(str, islice(digits(), 3200)))
    state = 0xCBF29CE484222325
    for _ in range(300):
        for byte in text.encode():
            state = ((state ^ byte) * 0x100000001B3) & 0xFFFFFFFFFFFFFFFF
    print(text[:10], text[-10:], state)


main()
