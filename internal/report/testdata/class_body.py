def deco(f):
    raise ValueError(f.__name__)
class A:
    x = 1
    @deco
    def m(self):
        pass
