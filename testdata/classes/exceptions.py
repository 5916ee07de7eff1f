for e in [
    KeyError("k"), KeyError(), ValueError(1, 2), OSError(2, "gone", "a", None, "b"), OSError(13, "no"), OSError("text"),
    SyntaxError("bad", ("dir/f.py", 1, 2, "x")), ImportError("m", name="n"), StopIteration(5), SystemExit(1, 2),
    UnicodeDecodeError("utf-8", b"a\xff", 1, 2, "invalid"), UnicodeEncodeError("ascii", "é€", 0, 2, "wide"),
    UnicodeTranslateError("€", 0, 1, "odd"), AttributeError("a", name="x", obj=1),
]:
    fields = {n: getattr(e, n) for n in ("errno", "filename", "name", "value", "code", "msg", "start") if hasattr(e, n)}
    print(repr(e), "|", e, "|", fields, e.__reduce__()[1])

class Missing(OSError):
    def __init__(self, path):
        super().__init__(2, "missing", path)
print(Missing("p"), Missing("p").args)

group = BaseExceptionGroup("all", [ValueError(1), ExceptionGroup("inner", [TypeError(2), ValueError(3)])])
group.add_note("kept")
match, rest = group.split(ValueError)
print(repr(group), group, repr(match), repr(rest), rest.__notes__, sep="\n")
print(group.subgroup(KeyError), group.subgroup(Exception) is group, repr(group.subgroup(lambda e: e.args == (2,))))
for source in [
    "ExceptionGroup('x', [])", "ExceptionGroup('x', [KeyboardInterrupt()])", "ExceptionGroup('x', [1])", "group.split(int)",
    "ValueError(x=1)", "group.__cause__ = 1", "del group.args", "group.with_traceback(1)",
]:
    try:
        exec(source)
    except Exception as e:
        print(type(e).__name__, e)

def fail():
    raise ValueError
try:
    fail()
except ValueError as e:
    tb = e.__traceback__
    print(tb.tb_next.tb_lineno - fail.__code__.co_firstlineno, tb.tb_next.tb_frame.f_code.co_name, tb.tb_next.tb_next)
