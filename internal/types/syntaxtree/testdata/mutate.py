"""Damages the tree of a source at random, and compiles it. Only a Python exception may come of that."""

import ast
import io
import random
import tokenize

ODD = [None, 0, -1, 1, 115, 2**31 - 1, "", "*", "_", "x", "__debug__", "__class__", ".0", "a.b", "super", [], [None]]
CONSTANTS = [-(2**63), -0.0, float("nan"), 1 + 2j, (1, (None, b"x")), frozenset({1, (..., "a")}), "", "text", True]


def damage(tree, rng):
    nodes = [node for node in ast.walk(tree) if node._fields]
    for _ in range(rng.randint(1, 3)):
        node = rng.choice(nodes)
        name = rng.choice(node._fields + node._attributes[:1])
        old = getattr(node, name)
        holder, index = (old, rng.randrange(len(old))) if isinstance(old, list) and old else (None, None)
        item = old if holder is None else holder[index]
        kind = type(item).__mro__[-3] if isinstance(item, ast.AST) else ast.expr
        choice = rng.random()
        if choice < 0.6:
            new = rng.choice([other for other in nodes if isinstance(other, kind)] or [kind()])
            if not new._fields and kind.__subclasses__():
                new = rng.choice([cls for cls in kind.__subclasses__() if not cls._fields] or [ast.Pass])()
            elif any(part is node for part in ast.walk(new)):
                continue  # cycles have a test of their own
        elif choice < 0.7:
            new = ast.Constant(rng.choice(CONSTANTS), lineno=1, col_offset=0)
        else:
            new = rng.choice(ODD)
        if holder is None or rng.random() < 0.1:
            setattr(node, name, [new] if old == [] else new)
        elif rng.random() < 0.3:
            holder[index : index + 1] = [new, item][: rng.choice([0, 2])]
        else:
            holder[index] = new


def compile_damaged(source, seed):
    rng = random.Random(seed)
    try:
        tree = ast.parse(source)
        damage(tree, rng)
        compile(tree, "damaged", "exec", rng.choice([0, 0x1000000]), optimize=rng.randrange(3))
    except (SyntaxError, TypeError, ValueError, RecursionError):
        pass


def round_trip(source):
    """What parses is the same after unparse, and after tokenize and untokenize."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        tree = None
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(source, None).readline))
    except (SyntaxError, tokenize.TokenError):
        assert tree is None
    if tree is not None:
        assert ast.compare(tree, ast.parse(ast.unparse(tree)))
        assert ast.compare(tree, ast.parse(tokenize.untokenize(tokens)))
