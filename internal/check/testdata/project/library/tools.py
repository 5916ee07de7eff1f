import itertools

handlers = []
flatten = itertools.chain.from_iterable


def remember(handler):
    handlers.append(handler)


def register(handler):
    return handler()


def pairs(items):
    yield from zip(items, items[1:])
