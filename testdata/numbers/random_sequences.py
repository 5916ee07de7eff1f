from random import *


class Halves(Random):
    def random(self):
        return 0.5


def repeats():
    state = getstate()
    first = [random(), gauss()]
    setstate(state)
    return first == [random(), gauss()]


def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!!", type(error).__name__, error)


for line in r"""
seed(42), random(), randint(1, 100), randrange(0, 50, 5), choice("abcdef"), uniform(1, 2), getrandbits(100), randbytes(3)
sample(range(10), 4), sample(range(1000), 3), sample("ab", 3, counts=[2, 2]), choices("abc", [1, 2, 7], k=5), randrange(10**30)
[(shuffle(items), items) for items in [list(range(8))]]
gauss(), gauss(), normalvariate(), expovariate(2), triangular(), betavariate(2, 3), binomialvariate(100, 0.3)
Random("text").random(), Random(-2**80).random(), Random(1.5).random(), Halves().randrange(7), repeats()
0 <= SystemRandom().random() < 1, SystemRandom().randrange(1)
randrange(3, 1)
choice([])
sample({1}, 1)
""".strip().splitlines():
    attempt(line)
