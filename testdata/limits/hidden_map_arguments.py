# expect: memory
# Gathers many large arguments for one call.
next(map(lambda *args: 0, *[iter(lambda: "x" * 1_000_000, None)] * 200))
