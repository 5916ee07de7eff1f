print({True, None, 0}, {None, 5, 33}, {(1, None), (None, 1), (2, 2)}, hash(None))
