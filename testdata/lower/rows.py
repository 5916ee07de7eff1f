def rows(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)
