# Forms that a quick fix must get right, or leave alone. fixes.txt has what each gives.
import itertools


def parameters(names, out):
    for näme in names:
        out.append(("日本", lambda: näme))  # want: late-binding
        out.append(lambda a, b=1: näme)  # want: late-binding
        out.append(lambda *args: näme)  # want: late-binding
        out.append(lambda a, **options: näme)  # want: late-binding
        out.append(lambda a=(1 + 2): näme)  # want: late-binding
        out.append(lambda a, /: näme)  # want: late-binding
        def annotated(a: int, *, b: str = "") -> str:
            return näme  # want: late-binding
        async def spread(
            a,  # the first
        ):
            return näme  # want: late-binding
        def declares():
            nonlocal näme
            return näme  # want: late-binding
        out += annotated, spread, declares
        out.append(x + näme for x in names)  # want: late-binding
        out.append(lambda: not_yet)  # want: late-binding
        not_yet = näme.upper()


def declarations(total):
    def documented():
        """Adds."""
        total += 1  # want: missing-nonlocal
    def decorated_first():
        @print
        def inner():
            pass
        total += 1  # want: missing-nonlocal
    def one_line(): total += 1  # want: missing-nonlocal
    def annotated():
        total: int = total + 1  # want: missing-nonlocal


async def fetch():
    pass


def numbers():
    yield 1


def forever():
    while True:
        yield 1


async def awaits(rows):
    print(not fetch(), rows)  # want: missing-await
    print(fetch()[0])  # want: missing-await
    print(list(row for row in rows if fetch()))  # want: missing-await
    print(f"""{fetch()}  # want: missing-await
    """)


def generators(list):
    numbers()  # want: discarded-generator
    yield


def endless():
    forever()  # want: discarded-generator
    map(print, itertools.count())  # want: discarded-generator
    (print(n) for n in numbers())  # want: discarded-generator


def also_advanced():
    values = numbers()
    next(values)
    return sum(values), sum(values)  # want: exhausted-generator
