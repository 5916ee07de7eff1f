def outer(xs):
    def half(x):
        return x / 0
    return sum(half(x) for x in xs)
outer([1])
