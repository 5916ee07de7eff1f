class Noisy:
    def __del__(self):
        print("gone")

def rows():
    try:
        yield 1
    finally:
        print("closed")

next(rows())
Noisy()
last = Noisy()
