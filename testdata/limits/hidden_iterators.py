# expect: memory
# Opens many iterators that each hold a large value.
class Rows:
    def __iter__(self):
        return iter("x" * 1_000_000)

zip(*[Rows()] * 200, 0)
