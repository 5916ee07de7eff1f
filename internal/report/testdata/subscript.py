rows = {"a": {"b": [1]}}
value = rows["a"]["c"][0]
