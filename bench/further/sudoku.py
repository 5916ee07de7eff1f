# Sudoku by elimination and search: dicts of short strings, copied at each guess.
DIGITS = "123456789"
CELLS = [(row, column) for row in range(9) for column in range(9)]
PEERS = {
    (r, c): [(y, x) for y, x in CELLS if (y, x) != (r, c) and (y == r or x == c or (y // 3, x // 3) == (r // 3, c // 3))]
    for r, c in CELLS
}


def place(options, cell, digit):
    options[cell] = digit
    for peer in PEERS[cell]:
        left = options[peer]
        if digit in left:
            left = options[peer] = left.replace(digit, "")
            if not left or (len(left) == 1 and not place(options, peer, left)):
                return False
    return True


def search(options):
    open_cells = [(len(digits), cell) for cell, digits in options.items() if len(digits) > 1]
    if not open_cells:
        return options
    _, cell = min(open_cells)
    for digit in options[cell]:
        trial = options.copy()
        if place(trial, cell, digit) and (solved := search(trial)):
            return solved
    return None


def puzzle(seed):
    options = dict.fromkeys(CELLS, DIGITS)
    for r, c in CELLS:
        seed = (seed * 1103515245 + 12345) % 2**31
        if (seed >> 8) % 100 < 30:
            place(options, (r, c), DIGITS[(r * 3 + r // 3 + c) % 9])
    return options


def main():
    checksum = 0
    for seed in range(700):
        solved = search(puzzle(seed))
        checksum += int("".join(solved[0, c] for c in range(9)))
    print(checksum)


main()
