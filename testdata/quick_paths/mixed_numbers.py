# Each operator, in a hot loop and with a constant on either side, agrees with its general form.
import math
import operator
import zlib

INF = float("inf")
VALUES = [0, 1, -1, 3, -7, 63, 64, 2**31, 2**32 + 5, 2**53, 2**53 + 1, -(2**53) - 1, 2**62, 2**63 - 1, -(2**63), 2**64,
          True, 0.0, -0.0, 1.5, -2.25, 5e-324, 1e308, -1e308, float(2**53), INF, -INF, float("nan"), None, "s"]
SYMBOLS = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "&": "and_", "|": "or_",
           "^": "xor", "<<": "lshift", ">>": "rshift", "**": "pow", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
           "==": "eq", "!=": "ne"}


def outcome(f, *args):
    try:
        result = f(*args)
        return "complex" if isinstance(result, complex) else repr(result)
    except Exception as e:
        return type(e).__name__


def too_large(symbol, a, b):
    if symbol == "*":
        return "s" in (a, b)
    return symbol in ("<<", "**") and isinstance(b, int) and abs(b) > 64


def function(body):
    namespace = {}
    exec("def f(a, b):\n " + body, namespace)
    return namespace["f"]


for symbol, name in SYMBOLS.items():
    general, digest = getattr(operator, name), 0
    forms = [function(f"return a {symbol} b")]
    if name in ("lt", "le", "gt", "ge", "eq", "ne"):
        forms.append(function(f"if a {symbol} b: return True\n return False"))
    else:
        forms.append(function(f"a {symbol}= b\n return a"))
    for a in VALUES:
        for b in VALUES:
            if not too_large(symbol, a, b):
                want = outcome(general, a, b)
                digest = zlib.crc32(want.encode(), digest)
                for form in forms:
                    assert outcome(form, a, b) == want, (a, symbol, b)
    for constant in (0, 2, -3, 0.5, -1.5):
        right, left = function(f"a = a {symbol} ({constant})\n return a"), function(f"return ({constant}) {symbol} b")
        for v in VALUES:
            assert outcome(right, v, None) == outcome(general, v, constant), (v, symbol, constant)
            if not too_large(symbol, constant, v):
                assert outcome(left, None, v) == outcome(general, constant, v), (constant, symbol, v)
    print(symbol, digest)

for body in ("-a", "~a", "not a", "a is None", "a is not b", "int(a)", "float(a)", "bool(a)", "type(a).__name__", "abs(a)",
             "min(a, 1.5)", "max(1, a)", "max(a, 2**53, 0.0)", "min(0, -0.0, a)"):
    f = function("return " + body)
    print(body, *(outcome(f, v if v is not True or body != "~a" else 1, None) for v in VALUES))
print(*(outcome(lambda v: math.sqrt(v), v) for v in VALUES))
print([x**y for x in (0.3, 2.0, 9.0, 1234.5678, 1e-9) for y in (-2.5, -1.5, -0.5, 1.5, 16.5)])


def account(total):
    def add(n):
        nonlocal total
        total += n
        return total

    def take(n):
        nonlocal total
        total -= n
        return total

    def lower():
        nonlocal total
        total -= 2
        return total

    return add, take, lower


for start in (5, 2**63 - 2, -(2**63) + 1, 0.5):
    add, take, lower = account(start)
    print(add(1), add(1), take(2), lower(), take(-(2**63)), add(0.5), lower())

LONG = [sign * n for n in (0, 3, 2**63 - 1, 2**63, 2**128 - 1, 2**128, 2**640 - 1, 2**640, 2**640 + 2**64, 7**900) for sign in (1, -1)]
for a in LONG:
    for b in LONG:
        assert (a + b, a - b, a * b) == (int.__add__(a, b), int.__sub__(a, b), int.__mul__(a, b)), (a, b)
print(sum(hash(a + b) ^ hash(a - b) ^ hash(a * b) for a in LONG for b in LONG))
for z, w in ((1 + 2j, -0.5 + 3j), (complex(INF, 1), 2j), (complex(-0.0, 0.0), complex(0.0, -0.0))):
    print(z + w, z - w, z * w)
print(sum(hash(base**n) for base in (-3, -2, -1, 0, 2, 10, 3037000500) for n in range(66)))
