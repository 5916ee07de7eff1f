# expect: memory
# Recurses through a builtin that keeps an item which the script has dropped.
def test(item):
    del item
    next(filter(test, iter(lambda: "x" * 1_000_000, None)))

test(0)
