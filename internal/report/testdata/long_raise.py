def check():
    raise RuntimeError(
        "one"
        "two"
        "three"
    )
check()
