class Guard:
    def __enter__(self):
        return self
    def __exit__(self, *exc):
        raise RuntimeError("on exit")
with Guard() as g:
    x = 1
    y = x.real.nope
