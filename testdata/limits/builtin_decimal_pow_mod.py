# expect: timeout
# Raises to an exponent with a quadrillion zeros.
from decimal import Decimal

pow(Decimal(1), Decimal("9e999999999999999"), 1)
