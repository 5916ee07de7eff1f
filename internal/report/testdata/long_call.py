def fail(*args):
    raise ValueError("no")
def main():
    print(fail(
        1,
        2,
        3,
        4,
        5,
    ))
main()
