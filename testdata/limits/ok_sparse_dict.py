# expect: ok
# Iterates over a dict that was large, again and again.
table = dict.fromkeys(range(100_000))
for key in range(1, 99_999):
    del table[key]
for _ in range(100_000):
    assert list(table) == [0, 99_999]
