# expect: memory
# Recurses through a builtin that works on its own copy of a list.
class Item:
    def __repr__(self):
        return repr(table.values())

table = dict.fromkeys(range(50_000), Item())
repr(Item())
