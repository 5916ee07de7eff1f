def open_account(opening_balance):
    current_balance = opening_balance
    recent_transactions = []

    def deposit(amount, description="a deposit made at the counter of the branch"):
        nonlocal current_balance
        current_balance += amount  # the closure shares this variable with the frame that made it, and with every other closure made there
        recent_transactions.append([description, amount])
        return current_balance

    return deposit


deposit = open_account(1000.5)
deposit(250.25)
rows = list(map(list, ["." * 20] * 6))
rows[5][17] = "x"
rows[0][0] = "y"
print("closing")
