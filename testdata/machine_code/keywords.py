# Machine code binds keyword-only defaults and ** parameters afresh for each call.
N = 6000


def styled(text, /, width=5, *rest, fill=".", **options):
    options["text"] = options.get("text", text)
    return len(options) + width + len(fill) + len(rest), options


class Node:
    def __init__(self, value, *, weight=1, **labels):
        self.value, self.weight, self.labels = value, weight, labels


def calls(i):
    a, first = styled("a")
    b, second = styled("b", i, i, fill="ab", text=(i,), shade=[i])
    c, third = styled("c", shade=1, width=2)
    node = Node(i, colour=i)
    return a + b + c + node.weight + node.labels["colour"], first, second, third


total, last = 0, None
for i in range(N):
    n, *dicts = calls(i)
    assert last is None or not any(a is b for a, b in zip(dicts, last))
    total, last = total + n, dicts
print(total, last)

styled.__kwdefaults__["fill"] = "longer"
Node.__init__.__kwdefaults__ = {"weight": 100}
print(calls(1))
for change in (lambda: styled.__kwdefaults__.clear(), lambda: setattr(styled, "__kwdefaults__", None)):
    change()
    try:
        calls(1)
    except TypeError as e:
        print(e)
