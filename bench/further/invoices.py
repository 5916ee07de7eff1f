# Business rules: dataclasses, enums, Decimal, dates, match and deepcopy.
import copy
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple


class Status(Enum):
    OPEN = auto()
    PAID = auto()
    LATE = auto()


@dataclass(frozen=True, order=True)
class Product:
    code: str
    price: Decimal


class Line(NamedTuple):
    product: Product
    quantity: int


@dataclass
class Invoice:
    number: int
    due: date
    status: Status = Status.OPEN
    lines: list[Line] = field(default_factory=list)

    @property
    def total(self):
        return sum((line.product.price * line.quantity for line in self.lines), Decimal(0))


def fee(invoice, today):
    match invoice:
        case Invoice(status=Status.PAID):
            return Decimal(0)
        case Invoice(status=Status.LATE, due=due):
            return (invoice.total * (today - due).days / 3650).quantize(Decimal("0.01"))
        case _:
            return Decimal("1.50")


def main():
    products = [Product(f"P{i:03}", Decimal(i * 37 % 500 + 99) / 100) for i in range(50)]
    start, today = date(2024, 1, 1), date(2024, 9, 1)
    sold, fees, written = {}, dict.fromkeys(Status, Decimal(0)), 0
    for number in range(30000):
        invoice = Invoice(number, start + timedelta(days=number % 365))
        for i in range(number % 4 + 1):
            invoice.lines.append(Line(products[(number + i * 7) % 50], quantity=i + 1))
        if number % 3 == 0:
            invoice = replace(invoice, status=Status.PAID)
        elif invoice.due < today and invoice.status is Status.OPEN:
            invoice.status = Status.LATE
        fees[invoice.status] += fee(invoice, today)
        for product, quantity in invoice.lines:
            sold[product] = sold.get(product, 0) + quantity
        written += len(f"{invoice.due.isoformat()} {invoice.status.name} {invoice.total:.2f}")
        if number % 40 == 0:
            written += (copy.deepcopy(invoice) == invoice) + len(repr(invoice))
    print({status.name: str(amount) for status, amount in fees.items()}, max(sold), written)


main()
