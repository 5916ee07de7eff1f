# expect: ok
# Classes that nothing reaches are freed, with what they hold, although their base lists them.
class Base: pass
for i in range(20_000):
    class Small(Base): pass
for i in range(200):
    class Large(Base):
        text = "x" * (1_000_000 + i)
assert len(Base.__subclasses__()) < 5000
