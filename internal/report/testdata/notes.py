e = OSError(2, "No such file", "a.txt")
e.add_note("first")
e.add_note("second\nthird")
raise e
