# A sole ** argument is not copied first, which no script can tell.
from collections import UserDict


def show(*args, **kwargs):
    kwargs["changed"] = True
    return args, kwargs


def meddling(table):
    table["late"] = 1
    yield 0


options = {"a": 1}
print(show(*[1], **options), show(2, **options), show(**UserDict(b=2)), options)
print(show(*meddling(options), **options), options)
for positional, keywords in (((), None), ((), [1]), ((), {1: 2}), (None, {}), (None, None)):
    try:
        show(*positional, **keywords)
    except TypeError as e:
        print(e)
