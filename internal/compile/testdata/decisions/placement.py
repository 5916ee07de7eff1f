def inlined(low):
    count = 0

    def clamp(x, floor=0):
        nonlocal count
        count += 1
        return max(x, low, floor)

    both = lambda a, b: clamp(a) + clamp(floor=1, x=b)
    return both(1, 2), count


def recursive(tree):
    def depth(node):
        return node and 1 + depth(node[0])

    return depth(tree), depth(node=tree)


def apply(function, x):
    return x if function is None else function(x)


def relay(x, function):
    return apply(function, x)


def keep(function, out):
    out.append(function)


class Tree:
    def each(self, visit):
        visit(self)


def lends(rows, tree):
    for n in rows:
        rows.sort(key=lambda row: row % n)
        relay(1, function=lambda x: x + n)
    tree.each(lambda node: rows)


def kept_by_callee(n, out):
    def inner():
        return n

    keep(lambda: inner(), out)


def counter(n):
    def bump():
        nonlocal n
        n += 1

    return bump


def fresh_per_run(tables):
    for table in tables:
        print([min(table, key=lambda row: row[i]) for i in (0, 1)])


def suspends(rows):
    def before(row):
        return -row

    def across(row):
        return +row

    rows.sort(key=before)
    yield
    rows.sort(key=across)
    yield max(rows, key=lambda row: row, default=(yield))


def introspects():
    def helper():
        pass

    helper()
    return locals()


def wrap(function):
    def forwards(*args, **kwargs):
        return function(1, *args, **kwargs)

    def looks(*args, **kwargs):
        return function(*args, **kwargs), args

    return forwards, looks
