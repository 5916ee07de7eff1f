def make_counter(step):
    count = 0

    def increment():
        nonlocal count
        count += step
        return count

    def read():
        return count

    return increment, read


increment, read = make_counter(5)
increment()
print(read())
