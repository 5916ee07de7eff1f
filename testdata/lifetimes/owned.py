# Each of these ends by ownership alone: the tests of vm run this script again with no collection allowed.
import functools, itertools
open_count = 0
def rows(self=None):
    global open_count
    open_count += 1
    try:
        yield from range(1, 9)
    finally:
        open_count -= 1
class Guard:
    def __init__(self, name="guard"):
        global open_count
        open_count += 1
        self.name = name
    def __del__(self):
        global open_count
        open_count -= 1
    def touch(self): self.touched = True
    def __enter__(self): return self
    def __exit__(self, *error): pass
    @property
    def upper(self): return self.name.upper()
class Derived(Guard):
    def __init__(self): super().__init__("derived")
class Table:
    __iter__ = rows
    lines = property(rows)
    def __call__(self): return rows()
def logged(f):
    @functools.wraps(f)
    def wrapper(*args, **kwargs): return f(*args, **kwargs)
    return wrapper
decorated, partial, table = logged(rows), functools.partial(rows), Table()
def returned(): return rows()
def stage(source):
    for item in source: yield item
def first(items):
    for item in items: return item
def by_keyword(*, items): return next(items)

def loop(make):
    for _ in make():
        assert open_count == 1
        break
def rebound():
    g = rows(); next(g)
    g = None
    assert open_count == 0
def deleted():
    g = rows(); next(g); alias = g
    del g
    assert open_count == 1
    del alias
    assert open_count == 0
def at_the_end():
    g = rows(); next(g); g.send(None)
    assert open_count == 1
def unpacked():
    try: a, b = rows()
    except ValueError: pass
def raised_through():
    def inner():
        for _ in rows(): raise KeyError
    try: inner()
    except KeyError: assert open_count == 0
def guards():
    g = Derived(); g.touch()
    assert g.upper == "DERIVED" and g is not None and isinstance(g, Guard) and g
    with Guard() as other:
        assert open_count == 2
def in_a_generator():
    def holder(guard):
        yield
        assert open_count == 1
        yield
    g = holder(Guard()); next(g); next(g)
def inlined():
    def helper(guard): assert open_count == 1
    helper(Guard())
    assert open_count == 0

cases = {
    "next": lambda: next(rows()), "any": lambda: any(rows()), "all": lambda: all(n < 2 for n in rows()), "in": lambda: 2 in rows(),
    "islice": lambda: list(itertools.islice(rows(), 2)), "genexpr": lambda: next(n for n in rows()),
    "zip": lambda: list(zip("a", rows())), "map": lambda: next(map(str, filter(None, rows()))),
    "stages": lambda: next(stage(stage(rows()))), "passed": lambda: first(rows()), "keyword": lambda: by_keyword(items=rows()),
    "__iter__": lambda: (first(table), any(table), 1 in table, next(iter(table))), "dropped": lambda: Guard() and None,
    "loops": lambda: [loop(make) for make in (rows, decorated, partial, table, returned, lambda: table, lambda: table.lines,
                                               lambda: enumerate(rows()), lambda: itertools.chain(rows(), "a"), lambda: rows() if table else ())],
    **{f.__name__: f for f in (rebound, deleted, at_the_end, unpacked, raised_through, guards, in_a_generator, inlined)},
}
for name, case in cases.items():
    for _ in range(3):
        case()
        assert open_count == 0, name
    print(name)
