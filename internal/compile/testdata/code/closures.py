def inlined(total):
    def add(x):
        nonlocal total
        total += x
        return total

    return total + add(1)


def lent(rows):
    for n in rows:
        rows.sort(key=lambda row: row % n)
        print(sum(row * n for row in rows))


def counter(n):
    def bump(*args):
        nonlocal n
        n = max(n, *args)

    return bump


class Box[T](Base):
    size: int

    def get(self, default: int = 0):
        return super().get()
