# A visitor over many classes of node, with getattr, abstract classes, super() and keyword calls.
from abc import ABC
from collections.abc import Sequence


class Node(ABC):
    weight = 1

    def __init__(self, *children, label=None, line=0):
        self.children, self.label, self.line = children, label, line

    def size(self, scale=1, *, extra=0):
        return self.weight * scale + extra


def kind(number):
    class Kind(Node):
        weight = number

        def __init__(self, *children, **options):
            super().__init__(*children, **options)
            self.__dict__.update(number=number)

    Kind.__name__ = f"Kind{number}"
    return Kind


class Proxy:
    def __init__(self, node):
        self.node = node

    def __getattr__(self, name):
        return getattr(self.node, name)


class Visitor:
    total = 0

    def visit(self, node):
        getattr(self, "visit_" + type(node).__name__, self.default)(node)

    def default(self, node):
        self.total += node.size(scale=2, extra=node.number) + hasattr(node, "missing")
        if isinstance(node.children, Sequence):
            for child in node.children:
                self.visit(child)

    def visit_Kind3(self, node):
        self.total += Proxy(node).line
        self.default(node)


KINDS = [kind(number) for number in range(24)]


def build(depth, n):
    children = [build(depth - 1, 3 * n + i) for i in range(3)] if depth else ()
    return KINDS[n % 24](*children, label=str(n), line=n % 50)


visitor = Visitor()
for _ in range(8):
    tree = build(7, 1)
    for _ in range(12):
        visitor.visit(tree)
print(visitor.total)
