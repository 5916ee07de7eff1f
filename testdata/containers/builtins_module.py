def attempt(fn, *args, **kwargs):
    try:
        print(repr(fn(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, e)


print(list(enumerate("ab", 2**63 - 1)), list(zip("abc", range(2), [5, 6, 7])), list(zip()))
print(list(map(pow, [2, 3], [5, 2])), list(filter(None, [0, 1, "", "a"])), list(reversed("añb")))
attempt(list, zip("ab", "a", strict=True))
attempt(list, zip("a", "a", "ab", strict=True))
attempt(list, map(max, "a", "ab", strict=True))
attempt(reversed, {1})
attempt(map, len)
print(list(iter([1, 2, 3].pop, 1)), next(iter(()), "none"))
attempt(next, [])

print(sum([0.1] * 10), sum([2**63 - 1, 1, -5]), sum([[1], [2]], start=[]), any([0, 2]), all([]))
print(min(3, 1.0, 1), max("bb", "aa", key=len), min([], default=None), max([1, True]), max(-1, -2))
attempt(min, [])
attempt(max, 1, 2, default=0)
attempt(max, 1, "a")
attempt(sum, ["a"], "")

print(abs(-(2**63)), abs(-0.0), divmod(-7, 2), pow(2, -1, 7), round(2.5), round(-0.5), round(1234, -2))
print(bin(-5), oct(8), hex(-(2**70)), chr(233), ord("é"), ord(b"a"), ascii("é"), format(5, "03"))
attempt(chr, -1)
attempt(ord, "ab")
attempt(round, "a")
attempt(getattr, 1, 2)
attempt(len)
print(getattr(1, "missing", 0), hasattr([], "pop"), callable(len), isinstance(True, (str, int)))


class Loud:
    def __str__(self):
        print("inside")
        return "loud"


class Sink:
    def write(self, text):
        print(repr(text))


print("before", Loud(), sep="|", end="!\n")
print(1, 2, file=Sink())
attempt(print, sep=1)


def scopes(x):
    y = 2
    return dir(), vars(), eval(" x + y")


print(scopes(1), eval("a + b", {"a": 1}, {"b": 2}), eval(b"1 + 1"))
space = {}
exec(compile("def f(): return 7\nv = f()", "made.py", "exec"), space)
print(sorted(space), space["v"])
attempt(compile, "1", "f", "run")
attempt(exec, "1", [])
try:
    compile("x = (1,\ny = 2 +", "bad.py", "exec")
except SyntaxError as e:
    print(e.msg, e.filename, e.lineno, e.offset)


async def ticks():
    yield 1


async def drain():
    it = aiter(ticks())
    print(await anext(it, "end"), await anext(it, "end"))


attempt(drain().send, None)
