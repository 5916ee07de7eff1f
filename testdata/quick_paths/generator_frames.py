# A loop may take up a generator's frame where it left it, but never one that something else has used.
def count(start):
    a, b, c = start, start + 100, start + 200
    while a < start + 6:
        yield a, b, c
        a, b, c = a + 1, b + 1, c + 1


def relay(source):
    for item in source:
        yield item


def wide():
    a = b = c = d = e = f = g = h = i = j = k = l = m = n = o = p = q = r = s = t = u = v = "overlaid"
    return [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v][-1]


def between(action):
    inner = count(0)
    seen = []
    for item in relay(relay(inner)):
        seen.append(item)
        action(inner)
    return seen


print(between(lambda inner: None))
print(between(lambda inner: wide()))
print(between(lambda inner: next(inner, None)))
print(between(lambda inner: inner.close()))


def no_calls_between():
    shared = count(10)
    outer, seen = relay(shared), ()
    for a in outer:
        for b in shared:
            seen += (a, b)
            break
    return seen


def first(source):
    for item in source:
        return item


print(no_calls_between())
g = count(20)
print(first(g), wide(), first(g), [a for a, _, _ in g])
