# expect: memory
# Fills one tuple with many large values.
def large():
    while True:
        yield "x" * 1_000_000

next(zip(*[large()] * 200))
