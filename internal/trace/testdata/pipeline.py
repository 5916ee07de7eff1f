def numbers(limit):
    for n in range(1, limit):
        yield n


def squares(source):
    for n in source:
        square = n * n
        yield square


def above(floor, source):
    return (n for n in source if n > floor)


for value in above(1, squares(numbers(4))):
    print(value)
