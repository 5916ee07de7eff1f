def countdown(n):
    try:
        while n > 0:
            yield n
            n -= 1
    finally:
        print("stopped at", n)


for n in countdown(3):
    if n == 2:
        break
print("done")
