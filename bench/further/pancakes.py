# Fannkuch: prefix reversals over every permutation, by slices, insert and pop.
def flips(order):
    count = 0
    top = order[0]
    while top:
        order[: top + 1] = order[top::-1]
        top = order[0]
        count += 1
    return count


def main():
    size = 9
    order = list(range(size))
    turns = [0] * size
    most = total = 0
    while True:
        count = flips(order[:])
        total += count
        if count > most:
            most = count
        for i in range(1, size):
            order.insert(i, order.pop(0))
            turns[i] += 1
            if turns[i] <= i:
                break
            turns[i] = 0
        else:
            break
    print(most, total)


main()
