def scale(x, by=2): return x * by
seats = [0] * 40
seats[30] = 1
seats.append(2)
del seats[20]
seats = dict.fromkeys(range(40), 0)
seats[25] += 1
del seats[3]
