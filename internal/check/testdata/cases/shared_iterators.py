WORDS = map(str.lower, ["A", "B"])
SIZES = map(len, ["A", "B"])
ONCE = map(len, ["A", "B"])
IDS = (f"id{n}" for n in range(9))


def is_word(text):
    return text in WORDS  # want: exhausted-generator


def total():
    return sum(SIZES)  # want: exhausted-generator


def main():
    print(total(), total(), sum(ONCE), next(IDS), next(IDS))


class Mean:
    def __init__(self, rows):
        self.items = map(int, rows)

    def mean(self):
        return sum(self.items) / len(list(self.items))  # want: exhausted-generator

    def has(self, n):
        return n in self.items  # want: exhausted-generator


class Counted:
    def __init__(self, rows):
        self.items = (row for row in rows)
        self.count = len(list(self.items))

    def show(self):
        for row in self.items:  # want: exhausted-generator
            print(row)


class Stream:
    def __init__(self, rows):
        self.items = map(int, rows)
        self.raw = iter(rows)

    def one(self):
        return next(self.items)

    def rest(self, as_set):
        if as_set:
            return set(self.items)
        return list(self.items)

    def skip_to(self, row):
        return row in self.raw


class Lazy:
    def __init__(self, rows):
        self.rows = map(int, rows)

    def has(self, n):
        return n in self.rows


class Eager(Lazy):
    def __init__(self, rows):
        self.rows = list(rows)


class Restarted:
    def restart(self):
        self.numbers = map(int, "12")

    def twice(self):
        first = list(self.numbers)
        self.restart()
        return first, list(self.numbers)


def longest():
    return max(LENGTHS)


for text in "ab", "c":
    LENGTHS = map(len, text)
    longest()
