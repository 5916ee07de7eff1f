# Reads that may find no value fail as in CPython, wherever the variable is kept.
def attempt(function, *args):
    try:
        print(function(*args))
    except NameError as error:
        print(type(error).__name__, error)


def branch(flag):
    if flag:
        x = 1
    return x


def deleted_by_a_later_turn():
    x = 1
    for _ in range(2):
        print(x)
        del x


def after_except():
    while True:
        try:
            raise ValueError
        except ValueError as error:
            break
    return error


def nested_except():
    try:
        raise ValueError
    except ValueError as error:
        try:
            raise KeyError
        except KeyError as error:
            pass
        return error


def inlined_reader():
    def get():
        return x

    get()
    x = 1


def inlined_local():
    def get(flag):
        if flag:
            x = 1
        return x

    for flag in (True, False):
        print(get(flag))


def inlined_deleter(x):
    def drop():
        nonlocal x
        del x

    drop()
    return x


def fused_reader():
    print(sum(x for _ in "a"))
    x = 1


def comprehension():
    for first in (False, True):
        print([y for x in "a" if not first or y for y in "b"])


attempt(branch, True)
attempt(branch, False)
attempt(inlined_deleter, 1)
for case in deleted_by_a_later_turn, after_except, nested_except, inlined_reader, inlined_local, fused_reader, comprehension:
    attempt(case)
