# expect: ok
# Makes garbage at each level of a deep recursion through a builtin.
import functools

@functools.cache
def depth(n):
    size = len("x" * 200_000) + len(list(range(10_000)))
    return depth(n - 1) + 1 if n else size

assert depth(400) == 210_400
