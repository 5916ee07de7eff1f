class Account:
    def __init__(self, balance):
        self.balance = balance

    def __repr__(self):
        print("the tracer ran __repr__")


def withdraw(account, amount):
    if amount > account.balance:
        raise ValueError("too much", amount)


account = Account(3)
try:
    withdraw(account, 4)
except ValueError:
    print("refused")
withdraw(account, missing)
