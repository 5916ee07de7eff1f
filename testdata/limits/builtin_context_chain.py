# expect: timeout
# Raises while handling an exception that has a long history.
error = ValueError()
for _ in range(50_000):
    error, earlier = ValueError(), error
    error.__context__ = earlier
try:
    raise error
except ValueError:
    for _ in range(2000):
        try:
            raise KeyError
        except KeyError:
            pass
