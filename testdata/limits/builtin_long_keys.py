# expect: timeout
# Looks up a long key that is equal but not identical.
table, key = {"x" * 1_000_000: 1}, "x".ljust(1_000_000, "x")
for _ in range(2000):
    table[key]
