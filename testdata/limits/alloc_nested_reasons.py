# expect: memory
# Shows an error whose two parts are each the error before it, 40 levels deep.
error = "x" * 1000
for _ in range(40):
    outer = UnicodeEncodeError("ascii", "a", 0, 1, "")
    outer.encoding = outer.reason = error
    error = outer
str(error)
