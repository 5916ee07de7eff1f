# expect: TypeError
# Derives ever deeper classes.
cls = object
while True:
    cls = type("C", (cls,), {})
