# The interpreter takes over from machine code, or changes frames that are waiting in it.
import gc

names = globals()

# The frame of source is parked before the loop is compiled, and is out of date when rebinding abs discards the unit.
def source(n):
    i = 0
    while i < n:
        yield i
        i += 1

def repeated(numbers, updates, when):
    for x in numbers:
        names.update(updates[x == when])
        for _ in range(20):
            yield abs(x)

def total(numbers):
    t = 0
    for x in numbers:
        t += x
    return t

print(total(repeated(source(12000), [{}, {"abs": abs}], 11000)))

# A walk far above clears x, which only one path has bound, and which is then given another int or the same.
def deep(n, collects):
    if n:
        return deep(n - 1, collects) + 0
    if collects:
        gc.collect()
    return 0

def cleared(n):
    t = 0
    for i in range(n):
        if i >= 0:
            x, y = i + 2, None
        else:
            print(i)
        deep(12, i % 2000 == 1999)
        x, y = i + 1, None
        t += len(f"{x}{y}")
    return t

print(cleared(20000))

# A handler's first instruction is the head of a loop that has a unit of its own.
def caught(n):
    i = 0
    try:
        raise ValueError
    except:
        while True:
            i += 1
            if i > n:
                break
    return i

def cleaned_up(n):
    i = 0
    try:
        int("x")
    except:
        while True:
            i += 1
            if i > n:
                return i

print(sum(caught(20) + cleaned_up(20) for _ in range(5000)))

# The interpreter unpacks each pair as it gets it, and so runs all of this loop without coming back.
def last(pairs):
    a = b = 0
    for a, b in pairs:
        pass
    return b

print(sorted({repr(last(enumerate("abc") if i % 2 else [(1, 2)])) for i in range(5000)}))
