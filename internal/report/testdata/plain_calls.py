def a():
    assert 1 > 2, "never"
def b():
    return a()
def c():
    x = b()
    return x
class K:
    def m(self):
        return c()
def d():
    return K().m()
d()
