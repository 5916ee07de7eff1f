# pprint: nested records are laid out at several widths.
import pprint
import zlib
from collections import Counter, OrderedDict
from dataclasses import dataclass


@dataclass
class Address:
    street: str
    city: str
    position: tuple


def customer(i):
    return {
        "id": i,
        "name": f"Customer {i}",
        "address": Address(f"{i * 7 % 200} Long Meadow Road", "Springfield", (i / 8, -i / 4)),
        "tags": {i % 3, i % 7 + 10, 99},
        "note": "pays late, but always pays " * (i % 5),
        "orders": [
            {"number": i * 10 + n, "paid": n % 2 == 0, "lines": [(f"P{k:03}", k + 1, k * 2.5) for k in range(n + 1)], "coupon": None}
            for n in range(i % 4 + 1)
        ],
        "visits": Counter(f"/page/{i * k % 6}" for k in range(12)),
        "settings": OrderedDict(theme="dark", pages=list(range(i % 30))),
    }


def main():
    customers = [customer(i) for i in range(130)]
    for options in {}, {"width": 50, "indent": 2}, {"width": 120, "compact": True, "sort_dicts": False}, {"depth": 4}:
        text = pprint.pformat({"customers": customers}, **options)
        print(len(text), zlib.crc32(text.encode()))
    print(sum(len(pprint.pformat(order)) for each in customers for order in each["orders"]))


main()
