# expect: ok
# Objects with clean-up do not pile up, owned or not, large or in cycles.
done = 0
class Guard:
    def __init__(self, size=0): self.text = "x" * size
    def __del__(self):
        global done
        done += 1
def cycle(size):
    g = Guard(size)
    g.me = g
for i in range(30_000):
    Guard()
    cycle(2000)
for i in range(100):
    cycle(1_000_000)
assert done > 55_000
