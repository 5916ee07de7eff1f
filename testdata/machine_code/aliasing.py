# Machine code remembers what it has loaded. Each loop changes that by another route, on every turn.
import zlib

TEMPLATE = """
class C:
    shared = 0
    def __init__(self): self.x = 0
    def __setitem__(self, i, v): self.x = v
    def __add__(self, v): self.x = v
    def __bool__(self):
        self.x += 1
        return True
    @property
    def p(self): return self.x
    @p.setter
    def p(self, v): self.x = v
class Key:
    def __hash__(self):
        o.x += 1
        return 1
def make():
    n = 0
    def get(): return n
    def put(v):
        nonlocal n
        n = v
    return get, put
def setter(target):
    while True:
        target.x = yield
def put_global(v):
    global G
    G = v
G, o, plain, items, table, key = 0, C(), C(), [0, 0], {{"k": 0}}, Key()
get, put = make()
sender = setter(plain)
next(sender)

def loop(o, other, plain, items, same, table, attributes, space, cell):
    seen = []
    for i in range(3200):
        before = {read}
        {write}
        seen.append((before, {read}))
    return seen
seen = loop(o, o, plain, items, items, table, vars(o), globals(), get.__closure__[0])
"""

for read, write in (
    ("o.x", "other.x = i"),
    ("o.x", "attributes['x'] = i"),
    ("attributes['x']", "o.x = i"),
    ("o.x", "attributes.pop('x'); attributes[str(i % 9)] = 0; attributes['x'] = i"),
    ("o.x", "table[key] = i"),
    ("o.x", "key in table"),
    ("plain.x", "setattr(plain, 'x', i)"),
    ("plain.x", "plain.p = i"),
    ("plain.p", "plain[0] = i"),
    ("plain.x", "plain + i"),
    ("plain.x", "not plain"),
    ("plain.x", "sender.send(i)"),
    ("plain.x", "setattr(plain, f'a{i % 40}', 0); plain.x = i"),
    ("plain.shared", "C.shared = i"),
    ("G", "space['G'] = i"),
    ("G", "space[str(i)] = 0; put_global(i)"),
    ("space['G']", "put_global(i)"),
    ("len(space)", "space[i] = 0"),
    ("get()", "put(i / 2 if i % 3 else i)"),
    ("get()", "cell.cell_contents = i"),
    ("items[0]", "same[i % 2] = i"),
    ("items[-1]", "same.append(i)"),
    ("len(items)", "same += [i]"),
    ("items[0]", "same.insert(0, i)"),
    ("items[0]", "same.append(i); same.pop(0)"),
    ("items[1]", "same[:] = 0, i"),
    ("items[0]", "same[1] = i; same.reverse()"),
    ("1 if items else 0", "same.pop() if same else same.append(i)"),
    ("len(table)", "table[i] = i"),
    ("table.get(i)", "table[i] = i"),
    ("i in table", "table.setdefault(i)"),
    ("table['k']", "table['k'] += 1"),
):
    space = {}
    exec(TEMPLATE.format(read=read, write=write), space)
    seen = space["seen"]
    if read == "len(space)":
        seen = [after - before for before, after in seen]
    print(read, "|", write, "|", seen[-1], zlib.crc32(repr(seen).encode()))


def changed_under_the_loop():
    items, total = list(range(3000)), 0
    for x in items:
        total += x
        if x % 3 == 0:
            items.pop()
        elif x % 7 == 1:
            items.append(x + 1)
    print(total, len(items))


changed_under_the_loop()
