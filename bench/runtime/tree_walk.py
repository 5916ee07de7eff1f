# Walks a tree whose nodes yield from their children.
class Node:
    def __init__(self, depth, value):
        self.value = value
        self.left = Node(depth - 1, 2 * value) if depth else None
        self.right = Node(depth - 1, 2 * value + 1) if depth else None

    def __iter__(self):
        if self.left:
            yield from self.left
        yield self.value
        if self.right:
            yield from self.right


tree = Node(13, 1)
print(sum(value % 7 for _ in range(25) for value in tree))
