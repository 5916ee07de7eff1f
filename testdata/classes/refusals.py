# What coil refuses and CPython allows, so the expected output is coil's own.
import types

def gen(): yield
def other(): yield 1
class Short(type):
    def mro(cls): return [cls]
for source in [
    "gen.__code__ = other.__code__",
    "gen.__code__.replace(co_argcount=1)",
    "types.FunctionType(compile('1', 'f', 'eval'), {})",
    "Short('X', (), {})",
    "vars(dict)['fromkeys'].__init__(len)",
]:
    try:
        exec(source)
    except Exception as e:
        print(type(e).__name__, e)
