# expect: memory
# Grows the leading candidate of max, which only max refers to.
class Hoard(list):
    def __gt__(self, best):
        best.append("x" * 1_000_000)
        return False

def candidates():
    for _ in range(200):
        yield Hoard()
        for _ in range(8):
            garbage = "x" * 1_000_000

max(candidates())
