"""The value of a literal, without running any code."""

from ast import Add, BinOp, Call, Constant, Dict, Expression, List, Name, Set, Sub, Tuple, UAdd, UnaryOp, USub, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def literal_eval(node_or_string: Any) -> Any:
    """Return the value of strings, numbers, None, True, False and ..., and of tuples, lists, sets and dicts of them."""
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return _value(node.body if isinstance(node, Expression) else node)


def _malformed(node: Any) -> ValueError:
    where = f" on line {node.lineno}" if getattr(node, "lineno", None) else ""
    return ValueError(f"malformed node or string{where}: {node!r}")


def _number(node: Any, signed: bool) -> Any:
    if signed and isinstance(node, UnaryOp) and isinstance(node.op, (UAdd, USub)):
        magnitude = _number(node.operand, False)
        return -magnitude if isinstance(node.op, USub) else magnitude
    if isinstance(node, Constant) and type(node.value) in (int, float, complex):
        return node.value
    raise _malformed(node)


def _value(node: Any) -> Any:
    match node:
        case Constant():
            return node.value
        case Tuple():
            return tuple([_value(item) for item in node.elts])
        case List():
            return [_value(item) for item in node.elts]
        case Set():
            return {_value(item) for item in node.elts}
        case Dict() if len(node.keys) == len(node.values):
            return {_value(key): _value(value) for key, value in zip(node.keys, node.values)}
        case Call(func=Name(id="set"), args=[], keywords=[]):
            return set()
        case BinOp(op=Add() | Sub()):
            real, imaginary = _number(node.left, True), _number(node.right, False)
            if not isinstance(real, complex) and isinstance(imaginary, complex):
                return real + imaginary if isinstance(node.op, Add) else real - imaginary
    return _number(node, True)
