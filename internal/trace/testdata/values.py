values = {"big": 10**100, "long": "x" * 99, 1.5: b"\0", None: (1, ("a",)), "many": list(range(20)), "set": {1}}; values["self"] = values
lazy = map(lambda n: n, (n for n in [1]))
print("\x1b[2J</script>")
