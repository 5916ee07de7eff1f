# The spectral norm of an infinite matrix, by the power method: small calls and mixed arithmetic.
def entry(i, j):
    return 1.0 / ((i + j) * (i + j + 1) // 2 + i + 1)


def times(vector):
    result = []
    for i in range(len(vector)):
        total = 0
        for j, x in enumerate(vector):
            total += entry(i, j) * x
        result.append(total)
    return result


def times_transposed(vector):
    return [sum(entry(j, i) * x for j, x in enumerate(vector)) for i in range(len(vector))]


def main():
    u = [1] * 260
    for _ in range(10):
        v = times_transposed(times(u))
        u = times_transposed(times(v))
    print(f"{(sum(a * b for a, b in zip(u, v)) / sum(b * b for b in v)) ** 0.5:.9f}")


main()
