"""The shop's pricing rules. price(order) returns a quote."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

type Discount = dict[str, Any]
type Rule = Callable[[Any], Discount | None]

unit_price: Callable[[str], Decimal]  # from the host


def subtotal(order: Any) -> Decimal:
    return sum((unit_price(line.sku) * line.quantity for line in order.lines), Decimal("0.00"))


def percent_off(reason: str, percent: int, applies: Callable[[Any], bool]) -> Rule:
    def rule(order: Any) -> Discount | None:
        if not applies(order):
            return None
        return {"reason": reason, "amount": round(subtotal(order) * percent / 100, 2)}

    return rule


RULES = [
    percent_off("ten or more items", 10, lambda order: sum(line.quantity for line in order.lines) >= 10),
    percent_off("welcome coupon", 5, lambda order: order.coupon == "WELCOME"),
]


def price(order: Any) -> dict[str, Any]:
    if any(line.quantity < 1 for line in order.lines):
        raise ValueError("a quantity must be at least 1")
    discounts = [discount for rule in RULES if (discount := rule(order))]
    return {"discounts": discounts, "total": subtotal(order) - sum(d["amount"] for d in discounts)}
