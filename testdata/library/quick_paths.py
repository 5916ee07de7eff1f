# The edges at which the library's quick paths hand over to their general forms.
import configparser
import contextvars
import copy
import copyreg
import decimal
import functools
import io
import logging
import pprint
import sys
import typing
from decimal import Decimal
from fractions import Fraction


def attempt(work):
    try:
        print(work())
    except Exception as error:
        print(type(error).__name__)


terms = [0, 1, -3, 2**31, 2**61 - 1, 2**62, 2**63 - 1, -(2**63)]
fractions = [Fraction(top, bottom) for top in terms for bottom in (1, 6, 2**61 - 1, -(2**63) + 1)]
for a in fractions[::3]:
    for b in [*fractions[1::2], 7, -(2**63)]:
        p, q, r, s = a.numerator, a.denominator, b.numerator, b.denominator
        for got, top, bottom in (a + b, p * s + r * q, q * s), (b - a, r * q - p * s, q * s), (a * b, p * r, q * s):
            assert got.numerator * bottom == top * got.denominator and got.denominator > 0
        assert not b or a / b * b == a
        assert (a < b, b <= a, a == b) == (p * s < r * q, r * q <= p * s, p * s == r * q)
print([hash(a) for a in fractions[4::3]], Fraction("12/8"), Fraction(6, -4))
attempt(lambda: Fraction(1, 2) / 0)

with decimal.localcontext(prec=3) as context:
    print(Decimal("9.995") + 0, -Decimal("0.0"), Decimal(7) // -2, Decimal("7.5") % 2, context.flags[decimal.Inexact])
    context.traps[decimal.Inexact] = True
    attempt(lambda: Decimal(1) / 3)
    attempt(lambda: round(Decimal("1.25"), 1))
print(Decimal(1) / 8, Decimal("1.00") / 2**40, 3 - Decimal("3.0"), Decimal("2.5").quantize(1, "ROUND_HALF_UP"))


class Node:
    def __init__(self, label):
        self.label, self.me, self.parts = label, self, [{label}, (label, [])]


class Restored(Node):
    def __setstate__(self, state):
        self.label = "restored"


class Registered(Node):
    pass


copyreg.pickle(Registered, lambda node: (Node, ("registered",)))
own, inspected = Node("own"), Node("inspected")
own.__deepcopy__ = lambda memo: Node("hooked")
nodes = [Node("plain"), Restored("x"), Registered("x"), own, inspected, vars(inspected)]
memo = {}
twins = copy.deepcopy(nodes, memo)
print([twin.label for twin in twins[:5]], twins[0].me is twins[0], twins[5]["me"] is twins[4], memo[id(nodes)] is twins)
print(twins[0].parts[1][1] is nodes[0].parts[1][1], copy.copy(nodes[0]).me is nodes[0], copy.copy(nodes[1]).label)
ring = ([],)
ring[0].append(ring)
twin = copy.deepcopy(ring)
print(twin[0][0] is twin, twin is ring, copy.deepcopy([1], {id(None): 0}))

variables = [contextvars.ContextVar(f"v{i}") for i in range(1100)][::25]
outer = contextvars.Context()
tokens = outer.run(lambda: [variable.set(i) for i, variable in enumerate(variables)])
inner = outer.copy()
inner.run(variables[-1].set, "changed")
print(len(inner), inner[variables[-1]], outer[variables[-1]], inner == outer, sum(outer.values()))
outer.run(lambda: [variable.reset(token) for variable, token in zip(variables, tokens)])
print(outer == contextvars.Context(), variables[-1] in outer, variables[-1].get("unset"))

stream = io.StringIO("abcdé€fgh")
for piece in "é", "€x", "y", "z":
    stream.write(piece)
print(stream.tell(), stream.read(2), stream.write("𝄞"), stream.write("longer"), stream.seek(1), stream.write("a"))
print(stream.truncate(5), stream.getvalue(), stream.readline())

names = {f"k{i}": i for i in range(40)}
print("{k0}{k39}".format(**names))
attempt(lambda: "{k40}".format(**names))
config = configparser.ConfigParser({"home": "/h"})
config.read_string("[a]\npath = %(home)s/x\n")
print(config["a"]["path"], config.get("a", "path", vars={"home": "/v"}), config.items("a"))


class Shouting(pprint.PrettyPrinter):
    def format(self, object, *rest):
        return (object.upper(), True, False) if isinstance(object, str) else super().format(object, *rest)


data = {"b": [("x",), {2: None, "k": 1000}], "a": []}
for width in 45, 44, 20:
    pprint.pprint(data, width=width)
print(Shouting(width=30).pformat(data), pprint.pformat(data, depth=2, underscore_numbers=True))

print(typing.List[int] is typing.List[int], typing.Literal[1], typing.Literal[True], typing.Annotated[int, []])


class Lazy:
    @functools.cached_property
    def answer(self):
        return [42]


lazy = Lazy()
print(lazy.answer is lazy.answer, Lazy.answer.__get__(lazy) is lazy.answer, vars(lazy))

log, handler = logging.Logger("quick"), logging.StreamHandler(sys.stdout)
log.addHandler(handler)
for layout in "%(funcName)s %(who)5s %(message)s", "100%% %(who)r", "%(who)s", "%(other)s":
    handler.setFormatter(logging.Formatter(layout, defaults={"other": "-"}))
    log.info("%s", "text", extra={"who": (1, 2)})
attempt(lambda: log.info("", extra={"name": 1}))
