"""A closure that keeps state, one that costs nothing, and a generator."""


def make_counter():
    count = 0

    def bump():
        nonlocal count
        count += 1
        return count

    return bump


def nearest(numbers, target):
    return min(numbers, key=lambda n: abs(n - target))


def squares(limit):
    for n in range(limit):
        yield n * n


counter = make_counter()
print(counter(), counter(), counter())
print(nearest(squares(10), 30))
