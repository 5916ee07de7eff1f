def inner():
    yield 1
    raise StopIteration
def outer():
    yield from inner()
for x in outer():
    pass
