class Sets:
    def __setitem__(self, key, value): pass


class Deletes:
    def __delitem__(self, key): pass


for target in Sets(), Deletes(), object():
    try:
        target[0] = 1
        del target[0]
    except (AttributeError, TypeError) as error:
        print(repr(error))
