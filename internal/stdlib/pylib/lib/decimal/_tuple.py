"""The result of Decimal.as_tuple(), apart so that only its users import collections."""

from collections import namedtuple

DecimalTuple = namedtuple("DecimalTuple", ("sign", "digits", "exponent"), module="decimal")
