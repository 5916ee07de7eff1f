def greet(name, greeting, *, loud):
    pass
greet("a")
