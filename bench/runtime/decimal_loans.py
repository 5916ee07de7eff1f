# Decimal: loan schedules, a ledger read from text, and series at a higher precision.
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal, localcontext

CENT = Decimal("0.01")


def schedule(principal, yearly_rate, months):
    rate = yearly_rate / 12 / 100
    payment = (principal * rate / (1 - (1 + rate) ** -months)).quantize(CENT, rounding=ROUND_HALF_UP)
    balance = principal
    while balance > 0:
        interest = (balance * rate).quantize(CENT, ROUND_HALF_EVEN)
        repaid = min(payment - interest, balance)
        balance -= repaid
        yield interest, repaid, balance


def ledger(lines):
    accounts, written = {}, 0
    for line in lines:
        account, amount, quantity, tax = line.split()
        net = Decimal(amount) * int(quantity)
        gross = round(net + net * Decimal(tax) / 100, 2)
        accounts[account] = accounts.get(account, 0) + (-gross if gross > 4000 else abs(gross))
        written += len(f"{gross:>12,.2f}") + len(str(net)) + int(gross) % 3
    return sorted(accounts.values())[::8], written


def exponential(x):
    total, term, n = Decimal(0), Decimal(1), 0
    while total + term != total:
        total += term
        n += 1
        term = term * x / n
    return total


def main():
    interest = Decimal(0)
    for i in range(500):
        rows = list(schedule(Decimal(150_000 + 731 * i), Decimal(250 + i) / 100, 120 + i % 5 * 60))
        interest += sum(row[0] for row in rows)
    print(interest)
    print(*ledger(f"a{i % 40} {i * 37 % 900}.{i % 100:02} {i % 7 + 1} {('0', '5.5', '19.6')[i % 3]}" for i in range(40_000)))
    print(sum(exponential(Decimal(i) / 300) for i in range(1500)))
    with localcontext(prec=50):
        print(sum(exponential(Decimal(i) / 70).sqrt() for i in range(400)))


main()
