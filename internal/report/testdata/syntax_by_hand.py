raise SyntaxError("odd", ("made.py", 3, 7, "    a\t= b c\n", 3, 10))
