hits = 0


def forgets_global():
    hits += 1  # want: missing-nonlocal


def outer(total, best, rows, fine, seen):
    def spelled_out(x):
        total = total + x  # want: missing-nonlocal
    def tested_first(x):
        if x > best:  # want: missing-nonlocal
            best = x
    def in_a_loop():
        for row in rows:
            total += row  # want: missing-nonlocal
    class Between:
        def method(self):
            total += 1  # want: missing-nonlocal
    def declared():
        nonlocal total
        total += 1
    def shadows():
        total = 0
        total += 1
    def parameter(total):
        total += 1
    def sometimes(flag):
        if flag:
            fine = 1
        return fine
    def bound_by_an_earlier_turn():
        for i, row in enumerate(rows):
            if i:
                print(seen)
            seen = row
    def first_turn_reads_nothing():
        for i in rows:
            seen = seen + 1 if i else 0
    def mutates():
        rows.append(1)
        rows[0] += 1
    def hides_nothing():
        unknown += 1


debug = False
cache = None
data = load()


def enable():
    debug = True  # want: missing-nonlocal


def fill():
    if debug:
        cache = load()  # want: missing-nonlocal


def unused_by_chance():
    data = load()
    debug = {}


def report():
    print(debug, cache, data)


def lost_writes(rows, state, run):
    best, low, high, error = None, 0, 0, None
    def visit(row):
        if row:
            best = max(row)  # want: missing-nonlocal
    def bounds(a, b):
        low, other = a, b  # want: missing-nonlocal
        high: int = other  # want: missing-nonlocal
    def reset(): state = "idle"  # want: missing-nonlocal
    def guarded():
        """Keeps the error."""
        try:
            run()
        except OSError as caught:
            error = caught  # want: missing-nonlocal
    def get():
        return state
    run(visit, bounds, reset, guarded, get)
    return best, low, high, error


def reconnects(connect):
    connection = connect()
    def reconnect():
        connection = connect()  # want: missing-nonlocal
    reconnect()
    return connection


def stops(events):
    running = True
    while running:
        def stop():
            running = False  # want: missing-nonlocal
        events.handle(stop)


def only_a_shared_name(run):
    count = 0
    _ = index = seen = name = None
    print(count)
    def probe():
        count = 1
        _ = run()
        for index in range(3):
            pass
        name = "x"
        return locals
    def later():
        seen = True
        count = 1
    seen = run(probe, later)
    return _, index, name, seen
