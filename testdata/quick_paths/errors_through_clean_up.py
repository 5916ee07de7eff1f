# A failed lookup may skip making its exception only for an except clause. Each lookup here fails several times, so
# that its quick form runs, and meets some other handler first, which needs the exception.
import asyncio
import contextlib


class Plain:
    pass


def fused_attribute(items):
    return "-".join(x.__name__ for x in items)


def fused_key(table, keys):
    return sum(table[k] for k in keys)


def fused_index(rows):
    return any(row[1] for row in rows)


def in_named_clause(table, key):
    try:
        raise ValueError(key)
    except ValueError as e:
        return table[key]


def attribute_in_named_clause(x):
    try:
        raise ValueError
    except ValueError as e:
        return x.__name__


def in_star_clause(row):
    try:
        raise ExceptionGroup("all", [ValueError()])
    except* ValueError as e:
        row[1]


def through_finally(table, key):
    done = False
    try:
        return table[key]
    finally:
        done = True


def through_with(table, key):
    with contextlib.nullcontext():
        return table[key]


def caught_outside(items):
    try:
        return "-".join(x.__name__ for x in items)
    except AttributeError:
        return "nameless"


def caught_outside_a_named_clause(table, key):
    try:
        try:
            raise ValueError
        except ValueError as e:
            return table[key]
    except KeyError:
        return "absent"


def bare(table, key):
    try:
        return table[key]
    except:
        return "absent"


async def numbers():
    yield 0
    yield 1


async def in_async_for(row):
    async for i in numbers():
        row[i]


def report(function, *arguments):
    try:
        return function(*arguments)
    except Exception as e:
        return f"{e!r} after {e.__context__!r}"


for function, good, bad in [
    (fused_attribute, ([len, len],), ([len, Plain()],)),
    (fused_key, ({1: 2}, [1]), ({1: 2}, [1, 3])),
    (fused_index, ([[0, 0]],), ([[0, 0], [0]],)),
    (in_named_clause, ({1: 2}, 1), ({1: 2}, 3)),
    (attribute_in_named_clause, (len,), (Plain(),)),
    (in_star_clause, ([0, 1],), ([0],)),
    (through_finally, ({1: 2}, 1), ({1: 2}, 3)),
    (through_with, ({1: 2}, 1), ({1: 2}, 3)),
    (caught_outside, ([len],), ([len, Plain()],)),
    (caught_outside_a_named_clause, ({1: 2}, 1), ({1: 2}, 3)),
    (bare, ({1: 2}, 1), ({1: 2}, 3)),
    (lambda row: asyncio.run(in_async_for(row)), ([0, 1],), ([0],)),
]:
    outcomes = [report(function, *arguments) for _ in range(4) for arguments in (good, bad)]
    print(outcomes[:2], outcomes == outcomes[:2] * 4)
