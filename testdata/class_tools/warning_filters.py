# Filters decide whether a warning is shown once, always, never, or raised.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import warnings


def noisy():
    warnings.warn("careful", stacklevel=2)


for action in ("default", "always", "module", "once", "ignore"):
    with warnings.catch_warnings(record=True, action=action) as log:
        for _ in range(2):
            noisy()
        noisy()
    print(action, [w.lineno for w in log])
with warnings.catch_warnings():
    warnings.filterwarnings("error", message="CARE")
    fails(noisy)
fails(lambda: warnings.warn("x", int))
fails(lambda: warnings.simplefilter("loud"))


@warnings.deprecated("use new")
def old(x):
    return x


@warnings.deprecated("use New")
class Old:
    pass


with warnings.catch_warnings(record=True, action="always") as log:
    old(1)
    Old()

    class Child(Old):
        pass

    Child()
print([(str(w.message), w.category.__name__, w.lineno) for w in log], old.__deprecated__)
print(repr(warnings.formatwarning("text", UserWarning, "nowhere.py", 3, " code ")))
