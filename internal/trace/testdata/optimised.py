def total(items, scale):
    def weigh(n):
        return n * scale

    return weigh(1) + sum(n for n in items)


total([7], 2)
