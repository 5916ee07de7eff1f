import json
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum

COUPON = re.compile(r"^SAVE(\d{1,2})$")
PRICES = {"tea": Decimal("4.50"), "pot": Decimal("32.00")}
CENT = Decimal("0.01")


class Tier(Enum):
    BASIC = "basic"
    GOLD = "gold"


@dataclass
class Line:
    sku: str
    quantity: int

    def amount(self):
        return PRICES[self.sku] * self.quantity


@dataclass
class Order:
    tier: Tier
    day: date
    coupon: str
    lines: list

    def percent_off(self):
        percent = 5 if self.tier is Tier.GOLD else 0
        if self.day.weekday() >= 5:
            percent += 2
        if found := COUPON.match(self.coupon):
            percent += int(found.group(1))
        return percent


def price(text):
    fields = json.loads(text)
    order = Order(Tier(fields["tier"]), date.fromisoformat(fields["day"]), fields["coupon"], [Line(**line) for line in fields["lines"]])
    subtotal = sum(line.amount() for line in order.lines)
    total = (subtotal * (100 - order.percent_off()) / 100).quantize(CENT)
    return json.dumps({"tier": order.tier.name, "total": str(total)}, separators=(",", ":"))
