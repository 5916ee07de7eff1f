import traceback


def show(error, **options):
    print("".join(traceback.format_exception(error, **options)).replace(show.__code__.co_filename, "FILE"))


def caught(function, *args):
    try:
        function(*args)
    except BaseException as error:
        return error


def descend(n):
    return descend(n - 1) if n else 1 / n


def wrap():
    try:
        {}["key"]
    except KeyError as error:
        error.add_note("two\nlines")
        raise ValueError("wrapped") from error


def gather():
    inner = ExceptionGroup("inner", [TypeError(n) for n in range(17)])
    raise ExceptionGroup("outer", [caught(wrap), inner, ExceptionGroup("last", [OSError(2, "gone")])])


show(caught(descend, 6))
show(caught(wrap), limit=-1, chain=False)
show(caught(gather))
print([(f.name, f.lineno, f.line) for f in traceback.extract_tb(caught(descend, 0).__traceback__)])
print(traceback.format_exception_only(caught(compile, "x = (1 +* 2)\n", "source", "exec")))
print(traceback.format_exception_only(caught(gather), show_group=True)[:4])
print(traceback.format_list([("a.py", 3, "f", "  pass ")]), traceback.format_exc())
print([frame.name for frame in (lambda: traceback.extract_stack(limit=2))()])
report = traceback.TracebackException.from_exception(caught(wrap))
print(report, report.exc_type_str, report.__cause__.__notes__, report.__suppress_context__)
