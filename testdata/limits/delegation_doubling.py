# expect: timeout
# Delegates twice at each of 100 levels, with no call, loop or yield.
class Node:
    def __init__(self, child):
        self.child = child

    def __iter__(self):
        if self.child:
            yield from self.child
            yield from self.child

node = None
for _ in range(100):
    node = Node(node)
list(node)
