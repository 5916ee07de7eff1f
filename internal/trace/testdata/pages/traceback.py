def down(n):
    return 1 / n + up(n - 1)


def up(n):
    return down(n)


down(40)
