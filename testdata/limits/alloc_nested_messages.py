# expect: memory
# Shows an error whose text doubles at each of 40 levels.
error = "x" * 1000
for _ in range(40):
    error = OSError(error, error)
str(error)
