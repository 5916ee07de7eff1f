def caught(e):
    try:
        try:
            raise KeyError("why")
        except KeyError as cause:
            raise e from cause
    except Exception as e:
        return e
raise ExceptionGroup("outer", [
    ExceptionGroup("first", [ValueError(1)]),
    caught(TypeError("two\nlines")),
    ExceptionGroup("last", [OSError(), IndexError(3)]),
])
