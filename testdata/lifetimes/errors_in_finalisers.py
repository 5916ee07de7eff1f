import contextlib
import gc
import io
import sys
import weakref


class Faulty:
    def __del__(self):
        raise KeyError("del")


def stubborn():
    try:
        yield
    finally:
        raise KeyError("generator")


def drop():
    Faulty()
    next(stubborn())
    target = set()
    reference = weakref.ref(target, lambda r: 1 / 0)
    del target
    gc.collect()


with contextlib.redirect_stderr(io.StringIO()) as shown:
    drop()
print([line for line in shown.getvalue().splitlines() if "Error:" in line])
sys.unraisablehook = lambda u: print(u.err_msg.split(" <")[0], u.object, u.exc_type.__name__, u.exc_value)
drop()
