def inner():
    try:
        sent = yield 1
        yield sent
    finally:
        print("closed")


def outer():
    yield from inner()


g = outer()
next(g)
g.send(2)
g.close()
