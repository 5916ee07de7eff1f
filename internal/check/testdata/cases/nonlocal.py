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
