import inspect, types, traceback
SOURCE = '''
def plain(a, b=2, *rest, key=None):
    """First line.

        Indented.
    """
    total = a + b
    return lambda: total

def numbers(n: int) -> "items":
    yield from range(n)

def fails():
    return 1 / 0

class Base:
    size = 3
    def name(self): return "base"

class Derived(Base):
    size = 4
    def __init__(self): self.__secret = self.shown = 1
    def name(self, n: size = 0): return "derived of " + super().name()
'''

def fresh():
    names = {"__name__": "made"}
    exec(SOURCE, names)
    return types.SimpleNamespace(**names)

m = fresh()
code = m.plain.__code__
print(code.co_argcount, code.co_firstlineno, repr(m.plain.__doc__), inspect.signature(m.plain))
print(m.plain(1)(), m.plain.__code__ is code, hash(code) == hash(m.plain.__code__))
print(fresh().plain.__code__.co_varnames, fresh().plain.__code__.co_cellvars, fresh().plain.__code__.co_nlocals)
print(fresh().numbers.__code__.co_names, max(line for *_, line in fresh().fails.__code__.co_lines()))
print([c.co_name for c in fresh().plain.__code__.co_consts if isinstance(c, types.CodeType)])

code = m.numbers.__code__
print(inspect.isgeneratorfunction(m.numbers), m.numbers(1).gi_code is code, m.numbers.__annotations__)
print(m.Derived.name.__annotations__, m.Derived.name.__code__.co_freevars, m.Derived().name())
print(m.Derived.__static_attributes__, vars(m.Derived()))

print(list(types.FunctionType(fresh().numbers.__code__, {})(2)))
renamed = fresh().fails.__code__.replace(co_name="other")
print(renamed.co_name, renamed == m.fails.__code__)
m = fresh()
m.fails.__code__ = fresh().plain.__code__
print(m.fails(1, 5, key=0)())

for run in fresh().fails, lambda: eval(fresh().fails.__code__):
    try:
        run()
    except ZeroDivisionError as e:
        print([(f.name, f.lineno) for f in traceback.extract_tb(e.__traceback__)][-1])

try:
    exec(SOURCE + "def never_called():\n    continue\n", {})
except SyntaxError as e:
    print(e.msg, e.lineno)
