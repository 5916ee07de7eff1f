exec("if x:\n    y = (1 +\n  2) 3\n")
