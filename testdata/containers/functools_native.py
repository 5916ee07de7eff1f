def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


from functools import Placeholder, cache, cmp_to_key, lru_cache, partial, reduce


def echo(*args, **kwargs):
    return args, kwargs


p = partial(partial(echo, Placeholder, 2, a=1), Placeholder, 3, b=2)
print(p(1, 4, a=0, c=3), p.args, p.keywords, p.func is echo, partial(max, 1, key=abs))
attempt(p)
attempt(partial, echo, Placeholder)
attempt(partial, 1)
print(reduce(max, [1, 3, 2]), reduce(max, [], initial=0), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))
attempt(reduce, max, [])


@lru_cache(maxsize=2)
def noisy(*args, **kwargs):
    print("computing", args, kwargs)


for args in [(1,), (2, 3), (1,), ((2, 3),), (1,), (2, 3)]:
    noisy(*args)
noisy(x=1)
noisy(x=1)
noisy(y=1)
print(noisy.cache_info(), noisy.cache_clear(), noisy.cache_info(), noisy.__name__)
attempt(noisy, [])


class Grid:
    @cache
    def paths(self, x, y):
        return 1 if 0 in (x, y) else self.paths(x - 1, y) + self.paths(x, y - 1)


typed = lru_cache(typed=True)(repr)
print(Grid().paths(20, 20), Grid.paths.cache_info(), typed(1.0), typed(True))
