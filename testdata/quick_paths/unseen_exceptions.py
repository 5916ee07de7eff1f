# An except clause that cannot see its exception needs none. Every other must still get a whole one.
import sys


class Plain:
    pass


def passes(d, k):
    try:
        return d[k]
    except KeyError:
        pass
    return sys.exception()


def second_clause(obj):
    try:
        found = obj.absent
    except (ValueError, TypeError):
        found = "wrong"
    except AttributeError:
        found = []
    return found


def by_name(obj, name):
    try:
        return getattr(obj, name)
    except Expected:
        return Plain


def continues(rows):
    total = 0
    for row in rows:
        try:
            total += row[1]
        except LookupError:
            continue
    return total


def bare(row):
    try:
        return row[-3]
    except:
        return "bare"


def asks(d):
    try:
        d["k"]
    except KeyError:
        return repr(sys.exception())


def names(d):
    try:
        d["k"]
    except KeyError as e:
        return e


def fails_in_clause(d):
    try:
        d["k"]
    except KeyError:
        return sometimes


def cleans_up(d):
    try:
        d["k"]
    finally:
        x = 1


def inside_another():
    try:
        1 / 0
    except ZeroDivisionError:
        try:
            {}["k"]
        except KeyError:
            pass
        return repr(sys.exception())


def generates(d):
    for k in "ab":
        try:
            d[k]
        except KeyError:
            k = "missed"
        yield k, sys.exception()


def attempt(f, *args):
    try:
        return f(*args)
    except Exception as e:
        return type(e).__name__, type(e.__context__).__name__, e.__traceback__.tb_next.tb_frame.f_code.co_name


Expected, sometimes = AttributeError, 1
for turn in range(6):
    if turn == 4:
        Expected = KeyError
        del sometimes
    if turn == 5:
        Expected = int
    print(passes({}, 1), passes({1: 2}, 1), attempt(passes, {}, []), attempt(passes, [], 1))
    print(second_clause(Plain()), second_clause(Plain), second_clause(1), attempt(by_name, Plain(), "x"))
    print(continues([(1,), [1, 2], {}, {1: 5}]), bare((1,)), bare((1, 2, 3)), asks({}), names({}).__traceback__.tb_lineno)
    print(attempt(fails_in_clause, {}), attempt(cleans_up, {}), inside_another(), list(generates({"b": 1})))

# The same message twice is two exceptions.
caught = []
for value in (1, 2, 1.5, None, 1, type("é" * 50, (), {})()):
    for action in (iter, len, lambda v: v[0], lambda v: v.größe):
        try:
            action(value)
        except (TypeError, AttributeError) as e:
            caught.append(e)
caught[0].args = ("changed",)
print([(str(e)[-45:], len(str(e))) for e in caught], caught[3].name, caught[3].obj)
