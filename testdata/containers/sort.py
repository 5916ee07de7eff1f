def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


def numbers(n, modulus):
    x = 12345
    for _ in range(n):
        x = (x * 1103515245 + 12345) % 2**31
        yield (x >> 8) % modulus


keys = {
    "int": lambda x: x - 20,
    "float": lambda x: (x - 20) / 4,
    "mixed": lambda x: [x, x + 0.5, x > 3][x % 3],
    "near 2**53": lambda x: 2**53 + x if x % 2 else float(2**53 + x),
    "big": lambda x: (x - 20) << 70,
    "str": lambda x: "shared prefix " + "é\0z"[x % 3] * (x // 3),
    "tuple": lambda x: (x % 3, str(x)),
    "str tuple": lambda x: (str(x % 7), -x),
    "ragged": lambda x: (1,) * (x % 4),
    "list": lambda x: [x],
}
for name, key in keys.items():
    for n in (0, 1, 2, 13, 65, 300):
        items = list(enumerate(numbers(n, 40)))
        for reverse in (False, True):
            out = sorted(items, key=lambda p: key(p[1]), reverse=reverse)
            for (i, a), (j, b) in zip(out, out[1:]):
                a, b = (key(b), key(a)) if reverse else (key(a), key(b))
                assert a < b or a == b and i < j, name
            assert sorted(out) == items
    print(name, out[:4])

print(sorted([0.0, -0.0, 0, False, -1, True, 1.0, float("-inf")]), sorted([True, False, 2]))
print(sorted([2**63 - 1, -(2**63), 0]), sorted([(1, 2), (True, 1)]))
attempt(sorted, [1, "a"])
attempt(sorted, [(1, None), (1, 2)])
attempt(sorted, [1], None)
attempt([].sort, len)

items = [3, 1, 2]
attempt(items.sort, key=lambda x: items.append(x) or x)
print(items)
attempt(items.sort, key=lambda x: 1 / (x - 2))
print(items, sorted([[3, 1], [2, 0]], key=sorted))
