def maker():
    colour = "red"
    return lambda: colour


def caller(function):
    colour = "blue"
    return function()


report = maker()
colour = "green"
print(report(), caller(report))
