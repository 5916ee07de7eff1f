# expect: ok
# Puts a long text in an error message.
try:
    float("x" * 1_000_000)
except ValueError as error:
    assert len(str(error)) < 70_000
