# Evaluates compiled rules against each record.
SOURCES = ["price * quantity > 500", "region == 'north' and quantity % 3 == 0", "min(price, 40) + quantity", "len(region) < 5 or price < 9"]
rules = [compile(source, "rule", "eval") for source in SOURCES]
score = 0
for n in range(200_000):
    record = {"price": n % 97, "quantity": n % 13, "region": ("north", "east")[n % 2]}
    for rule in rules:
        score += eval(rule, record)
print(score)
