def leaf(x):
    yield x


def both():
    yield from leaf("a")
    yield from leaf("b")
    yield from map(lambda n: -n, [1])


g = both()
print(next(g), next(g), next(g))
g.throw(ValueError)
