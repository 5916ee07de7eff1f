# expect: timeout
# Scans a large, emptied table again and again.
keys = set(range(100_000))
for key in range(1, 100_000):
    keys.remove(key)
for _ in range(2000):
    keys.isdisjoint({-1, -2})
