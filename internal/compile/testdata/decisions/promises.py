import closures as c
from closures import no_capture, no_escape as local


def kept(n):
    @no_capture
    def double(x):
        return 2 * x

    @local
    def key(x):
        return double(x) % n

    return sorted(range(n), key=key)


def broken(n):
    @c.no_capture
    def shift(x):
        return lambda: x + n

    @c.no_escape
    def helper():
        pass

    def outer():
        helper()

    return outer


def shadowed(no_capture, n):
    @no_capture
    def get():
        return n
