class Node:
    next = None
(Node()
    .next
    .visit())
