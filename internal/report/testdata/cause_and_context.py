class Failure(Exception):
    pass
try:
    try:
        int("x")
    except ValueError as e:
        raise Failure("bad number") from e
except Failure:
    [][0]
