# What every program of the family Closures runs on.
FUEL = 60
trace = []
kept = []
fuel = FUEL


class Exhausted(Exception):
    pass


def tick():
    global fuel
    fuel -= 1
    if fuel < 0:
        raise Exhausted


def log(value):
    trace.append(value)
    return value


def note(error):
    trace.append(type(error).__name__)


def fail(value):
    if value % 4 == 0:
        raise (StopIteration if value % 8 else ValueError)(value)
    return value


def keep(function):
    if len(kept) < 24:
        kept.append(function)
    return len(kept)


def call_kept(value):
    tick()
    return kept[~value % len(kept)](value) if kept else 0


def forwarding(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


def hoarding_apply(function, value):
    return keep(function) + function(value)


def hoarding_min(items, key=None, default=0):
    if key:
        keep(key)
    else:
        keep(lambda value: next(items, value))
    return default


def hoarding_sum(items, start=0):
    items = iter(items)
    keep(lambda value: next(items, value))
    return start


def rebind(value):
    """Swap the callees that the compiler has guessed for ones that keep their arguments, or back."""
    table = {"apply": hoarding_apply, "min": hoarding_min, "sum": hoarding_sum} if value % 3 else original
    globals().update(table)
    return value


class Operand:
    """Runs a kept closure from inside an operator."""

    def __radd__(self, value):
        return call_kept(value)


operand = Operand()


class Manager:
    def __init__(self, value):
        self.value = value

    def __enter__(self):
        return self.value

    def __exit__(self, kind, error, traceback):
        log(kind and kind.__name__)
        return self.value % 2 and kind is not GeneratorExit


class Pause:
    def __init__(self, value):
        self.value = value

    def __await__(self):
        return (yield self.value)


def drive(generator, steps):
    try:
        log(generator.send(None))
        for step in range(steps % 5):
            log(generator.throw(ValueError()) if step == 2 else generator.send(step))
    except StopIteration as stop:
        return stop.value or 0
    return 0


def run(main):
    global fuel
    for value in (1, 2, 3):
        fuel = FUEL
        try:
            log(main(value))
        except Exception as error:
            note(error)
    for function in kept[:]:
        fuel = FUEL
        try:
            log(function(5))
        except Exception as error:
            note(error)
    print(trace)


