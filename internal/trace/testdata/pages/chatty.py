table = [[n] * 16 for n in range(16)]
for n in range(400):
    print(f"line {n} of a long report\n" * 100, end="")
