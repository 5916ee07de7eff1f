def operands(a, b):
    a, b = b, a + b
    x, y = a
    a = b or a
    b = a + (a := 2)
    return x[1:y], -(2**10) + 1, a in {1, 2}, f"{a!r:>{b}}!"


def conditions(a, b):
    while 0 <= a < b and not a.done:
        if a is None:
            break
    for x in a:
        if x:
            b += 1
        else:
            b -= 1
    return a if b else [y for y in (1, 2) if y]


def unbound(flag):
    if flag:
        x = 1
    try:
        return x
    except NameError as error:
        return error


def calls(f, *args):
    f.method(1, key=2)
    return f(0, *args, a=1, **f)


def patterns(subject):
    match subject:
        case [first, *_] | {"key": first} if first:
            return first
        case int(n):
            return n
