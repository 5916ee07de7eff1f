# N queens by brute force: a recursive permutation generator, tuples and sets.
def arrangements(chosen, rest):
    if not rest:
        yield chosen
    for i in range(len(rest)):
        yield from arrangements(chosen + (rest[i],), rest[:i] + rest[i + 1 :])


def queens(size):
    columns = range(size)
    for rows in arrangements((), tuple(columns)):
        if size == len(set(rows[i] + i for i in columns)) == len({rows[i] - i for i in columns}):
            yield rows


def main():
    for _ in range(8):
        found = list(queens(8))
    print(len(found), found[0])


main()
