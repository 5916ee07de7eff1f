def settled(a, flag):
    if flag:
        b = 1
    else:
        b = 2
    return lambda: a + b


def rebound_later(a):
    get = lambda: a
    a += 1
    return get


def rebound_on_another_path(a, flag):
    if flag:
        return lambda: a
    a = 2


def next_turn(items, out):
    for item in items:
        out.append(lambda: item)


def leaves_the_loop(items):
    for item in items:
        if item:
            return lambda: item


def maybe_unbound(flag):
    if flag and (a := flag()):
        yield lambda: a
    with flag:
        b = 1
    yield lambda: b


def rebound_by_handler(a, out):
    try:
        out.append(lambda: a)
        return
    except OSError:
        a = 1


def rebound_after_finally(a, out):
    while out:
        try:
            break
        finally:
            out.append(lambda: a)
    a = 1


def deleted(a, out):
    try:
        out.append(lambda: a)
    except OSError as error:
        out.append(lambda: error)
    del a


def from_other_frames(a, items):
    last = None

    def reset():
        nonlocal a
        a = 0

    return reset, (last := item for item in items)
