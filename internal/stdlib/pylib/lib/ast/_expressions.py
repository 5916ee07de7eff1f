"""Expressions and patterns as source. Each writer returns its text and how tightly that binds."""

from ast import Constant, JoinedStr, Tuple, iter_child_nodes

from ._strings import interpolated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    type Written = tuple[str, int]

(
    WALRUS, TUPLE, YIELD, TEST, OR, AND, NOT, COMPARE, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, TERM, SIGN, POWER, AWAIT,
    ATOM,
) = range(18)

OPERATORS = {
    "Add": ("+", SUM), "Sub": ("-", SUM), "Mult": ("*", TERM), "MatMult": ("@", TERM), "Div": ("/", TERM),
    "Mod": ("%", TERM), "FloorDiv": ("//", TERM), "Pow": ("**", POWER), "LShift": ("<<", SHIFT),
    "RShift": (">>", SHIFT), "BitOr": ("|", BIT_OR), "BitXor": ("^", BIT_XOR), "BitAnd": ("&", BIT_AND),
    "Invert": ("~", SIGN), "UAdd": ("+", SIGN), "USub": ("-", SIGN), "Not": ("not ", NOT),
    "And": ("and", AND), "Or": ("or", OR),
    "Eq": ("==", COMPARE), "NotEq": ("!=", COMPARE), "Lt": ("<", COMPARE), "LtE": ("<=", COMPARE),
    "Gt": (">", COMPARE), "GtE": (">=", COMPARE), "Is": ("is", COMPARE), "IsNot": ("is not", COMPARE),
    "In": ("in", COMPARE), "NotIn": ("not in", COMPARE),
}


def operator(node: Any) -> tuple[str, int]:
    return OPERATORS[type(node).__name__]


def source(node: Any, least: int = TEST) -> str:
    """Return a node's text, in parentheses unless it binds at least so tightly."""
    if (writer := _WRITERS.get(type(node).__name__)) is None:
        return "".join([source(child) for child in iter_child_nodes(node)])
    text, binding = writer(node)
    return text if binding >= least else f"({text})"


def listed(nodes: Iterable[Any]) -> str:
    return ", ".join([source(node) for node in nodes])


def after(prefix: str, node: Any, least: int = TEST) -> str:
    """Return the text of an optional part."""
    return prefix + source(node, least) if node else ""


def _items(texts: list[str]) -> str:
    return texts[0] + "," if len(texts) == 1 else ", ".join(texts)


def _literal(value: Any) -> str:
    if isinstance(value, (float, complex)):
        return repr(value).replace("inf", "1e309").replace("nan", "(1e309-1e309)")
    return repr(value)


def _constant(node: Any) -> Written:
    if isinstance(node.value, tuple):
        return f"({_items([_literal(item) for item in node.value])})", ATOM
    return "..." if node.value is ... else ("u" if node.kind == "u" else "") + _literal(node.value), ATOM


def _field(node: Any) -> str:
    text = getattr(node, "str", None) or source(node.value, OR)
    text = (" " if text.startswith("{") else "") + text + (f"!{node.conversion:c}" if node.conversion != -1 else "")
    if node.format_spec:
        escapes = str.maketrans({"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n"})
        text += ":" + "".join([part.translate(escapes) if plain else part for part, plain in _pieces(node.format_spec)])
    return f"{{{text}}}"


def _pieces(node: Any) -> list[tuple[str, bool]]:
    if isinstance(node, JoinedStr):
        return [piece for value in node.values for piece in _pieces(value)]
    if isinstance(node, Constant) and isinstance(node.value, str):
        return [(node.value.replace("{", "{{").replace("}", "}}"), True)]
    if type(node).__name__ in ("FormattedValue", "Interpolation"):
        return [(_field(node), False)]
    raise ValueError(f"Unexpected node inside JoinedStr, {node!r}")


def _interpolated(prefix: str, node: Any) -> Written:
    parts = [_pieces(value) for value in node.values]
    pieces = [
        ("".join([text for text, _ in part]), isinstance(value, Constant)) for part, value in zip(parts, node.values)
    ]
    return prefix + interpolated(pieces), ATOM


def _binary(node: Any) -> Written:
    symbol, binding = operator(node.op)
    left, right = (binding + 1, binding) if symbol == "**" else (binding, binding + 1)
    return f"{source(node.left, left)} {symbol} {source(node.right, right)}", binding


def _unary(node: Any) -> Written:
    symbol, binding = operator(node.op)
    return symbol + source(node.operand, binding), binding


def _boolean(node: Any) -> Written:
    word, binding = operator(node.op)
    # Each operand must bind more tightly than the one before, which gives the parentheses that CPython writes.
    operands = [source(value, min(least, ATOM)) for least, value in enumerate(node.values, binding + 1)]
    return f" {word} ".join(operands), binding


def _comparison(node: Any) -> Written:
    rest = [f" {operator(op)[0]} {source(value, BIT_OR)}" for op, value in zip(node.ops, node.comparators)]
    return source(node.left, BIT_OR) + "".join(rest), COMPARE


def _dict(node: Any) -> Written:
    items = [
        after("**", value, BIT_OR) if key is None else f"{source(key)}: {source(value)}"
        for key, value in zip(node.keys, node.values)
    ]
    return f"{{{', '.join(items)}}}", ATOM


def _attribute(node: Any) -> Written:
    gap = " " if isinstance(node.value, Constant) and isinstance(node.value.value, int) else ""
    return f"{source(node.value, ATOM)}{gap}.{node.attr}", ATOM


def _subscript(node: Any) -> Written:
    return f"{source(node.value, ATOM)}[{source(node.slice, TUPLE if isinstance(node.slice, Tuple) else TEST)}]", ATOM


def _clauses(node: Any) -> str:
    return "".join([source(clause) for clause in node.generators])


def _clause(node: Any) -> Written:
    head = f" {'async for' if node.is_async else 'for'} {source(node.target, TUPLE)} in {source(node.iter, OR)}"
    return head + "".join([after(" if ", condition, OR) for condition in node.ifs]), ATOM


def _parameters(node: Any) -> Written:
    positional = node.posonlyargs + node.args
    defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
    texts = [source(arg) + after("=", default) for arg, default in zip(positional, defaults)]
    if node.posonlyargs:
        texts.insert(len(node.posonlyargs), "/")
    if node.vararg or node.kwonlyargs:
        texts.append("*" + after("", node.vararg))
    texts += [source(arg) + after("=", default) for arg, default in zip(node.kwonlyargs, node.kw_defaults)]
    if node.kwarg:
        texts.append(after("**", node.kwarg))
    return ", ".join(texts), ATOM


def _mapping_pattern(node: Any) -> Written:
    items = [f"{source(key)}: {source(pattern)}" for key, pattern in zip(node.keys, node.patterns, strict=True)]
    return f"{{{', '.join(items + ([f'**{node.rest}'] if node.rest else []))}}}", ATOM


def _class_pattern(node: Any) -> Written:
    named = [f"{name}={source(pattern)}" for name, pattern in zip(node.kwd_attrs, node.kwd_patterns, strict=True)]
    return f"{source(node.cls, ATOM)}({', '.join([*map(source, node.patterns), *named])})", ATOM


def _capture_pattern(node: Any) -> Written:
    if node.name is None or node.pattern is None:
        return node.name or "_", ATOM
    return f"{source(node.pattern, BIT_OR)} as {node.name}", TEST


_WRITERS: dict[str, Callable[[Any], Written]] = {
    "Attribute": _attribute,
    "Await": lambda n: ("await" + after(" ", n.value, ATOM), AWAIT),
    "BinOp": _binary,
    "BoolOp": _boolean,
    "Call": lambda n: (f"{source(n.func, ATOM)}({listed([*n.args, *n.keywords])})", ATOM),
    "Compare": _comparison,
    "Constant": _constant,
    "Dict": _dict,
    "DictComp": lambda n: (f"{{{source(n.key)}: {source(n.value)}{_clauses(n)}}}", ATOM),
    "FormattedValue": lambda n: (_field(n), ATOM),
    "GeneratorExp": lambda n: (f"({source(n.elt)}{_clauses(n)})", ATOM),
    "IfExp": lambda n: (f"{source(n.body, OR)} if {source(n.test, OR)} else {source(n.orelse)}", TEST),
    "Interpolation": lambda n: (_field(n), ATOM),
    "JoinedStr": lambda n: _interpolated("f", n),
    "Lambda": lambda n: (f"lambda {source(n.args)}".rstrip() + f": {source(n.body)}", TEST),
    "List": lambda n: (f"[{listed(n.elts)}]", ATOM),
    "ListComp": lambda n: (f"[{source(n.elt)}{_clauses(n)}]", ATOM),
    "Name": lambda n: (n.id, ATOM),
    "NamedExpr": lambda n: (f"{source(n.target, ATOM)} := {source(n.value, ATOM)}", WALRUS),
    "Set": lambda n: (f"{{{listed(n.elts) or '*()'}}}", ATOM),
    "SetComp": lambda n: (f"{{{source(n.elt)}{_clauses(n)}}}", ATOM),
    "Slice": lambda n: (f"{after('', n.lower)}:{after('', n.upper)}{after(':', n.step)}", ATOM),
    "Starred": lambda n: (after("*", n.value, BIT_OR), ATOM),
    "Subscript": _subscript,
    "TemplateStr": lambda n: _interpolated("t", n),
    "Tuple": lambda n: (_items([source(item) for item in n.elts]), TUPLE) if n.elts else ("()", ATOM),
    "UnaryOp": _unary,
    "Yield": lambda n: ("yield" + after(" ", n.value, ATOM), YIELD),
    "YieldFrom": lambda n: (f"yield from {source(n.value, ATOM)}", YIELD),
    "MatchAs": _capture_pattern,
    "MatchClass": _class_pattern,
    "MatchMapping": _mapping_pattern,
    "MatchOr": lambda n: (" | ".join([source(pattern, BIT_XOR) for pattern in n.patterns]), BIT_OR),
    "MatchSequence": lambda n: (f"[{listed(n.patterns)}]", ATOM),
    "MatchSingleton": lambda n: (repr(n.value), ATOM),
    "MatchStar": lambda n: (f"*{n.name or '_'}", ATOM),
    "ParamSpec": lambda n: (f"**{n.name}{after(' = ', n.default_value)}", ATOM),
    "TypeVar": lambda n: (n.name + after(": ", n.bound) + after(" = ", n.default_value), ATOM),
    "TypeVarTuple": lambda n: (f"*{n.name}{after(' = ', n.default_value)}", ATOM),
    "FunctionType": lambda n: (f"({listed(n.argtypes)}) -> {source(n.returns)}", ATOM),
    "alias": lambda n: (f"{n.name} as {n.asname}" if n.asname else n.name, ATOM),
    "arg": lambda n: (n.arg + after(": ", n.annotation), ATOM),
    "arguments": _parameters,
    "comprehension": _clause,
    "keyword": lambda n: (("**" if n.arg is None else n.arg + "=") + source(n.value), ATOM),
    "withitem": lambda n: (source(n.context_expr) + after(" as ", n.optional_vars), ATOM),
}
