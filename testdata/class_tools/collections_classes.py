# namedtuple, Counter, ChainMap and the User wrappers.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


from collections import ChainMap, Counter, UserDict, UserList, UserString, namedtuple

Point = namedtuple("Point", "x, y z", defaults=[0])
p = Point(1, y=2)
print(p, p._asdict(), p._replace(z=5), Point._make("abc"), Point._field_defaults, Point.__doc__, Point.__module__)
print(namedtuple("R", "a def a _b", rename=True)._fields, namedtuple("One", "v")((1, 2)), namedtuple("Nil", "")())
for bad in (Point, lambda: Point(1, 2, 3, 4), lambda: p._replace(w=1), lambda: Point._make([1]),
            lambda: namedtuple("P", "a a"), lambda: namedtuple("class", "a"), lambda: namedtuple("P", "_a")):
    fails(bad)

a, b = Counter("abracadabra"), Counter(a=1, b=5, z=-2)
print(a, a.most_common(2), a.most_common(0), a.total(), a["?"], "".join(b.elements()), Counter())
print(a + b, a - b, a & b, a | b, +b, -b, sep="\n")
print(Counter(a=1) <= a, a < a, Counter(a=1, b=0) == Counter(a=1), a == dict(a))
a.subtract("aaaaaaz")
a += Counter(q=1)
print(a, Counter(range(100)).most_common(2))

chain = ChainMap({"a": 1}, {"b": 2, "a": 0}).new_child(c=3)
chain["b"] = 9
print(chain, list(chain.items()), len(chain), chain.parents, chain | {"d": 4}, {"e": 5} | chain)
fails(lambda: chain.pop("a"))


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def __missing__(self, key):
        return key * 2


d = Lower({"A": 1}, B=2)
print(d, d["x"], d.get("x"), d | {"C": 3}, type(d.copy()).__name__)
items = UserList([3, 1]) + (2,)
items.sort(reverse=True)
print(items, type(items[1:]).__name__, items * 2, items < [4], [0] + items, items.pop())
text = UserString("Hello")
print(repr(text.upper()), type(text[1:]).__name__, text + "!", "ell" in text, text.find(UserString("l")), text == "Hello")
