# expect: RecursionError
# Pickles lists nested a hundred thousand deep.
import pickle

nested = []
for _ in range(100_000):
    nested = [nested]
pickle.dumps(nested)
