e = ValueError(0)
for n in range(12):
    e = ExceptionGroup(str(n), [e, KeyError(n)] if n % 2 else [e])
raise e
