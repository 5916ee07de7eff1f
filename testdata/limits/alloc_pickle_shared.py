# expect: memory|MemoryError
# Pickles shared parts with the memo turned off, which doubles the output at each level.
import pickle


class Keeper(list):
    write = list.append


shared = ["x" * 1000]
for _ in range(60):
    shared = [shared, shared]
pickler = pickle.Pickler(Keeper())
pickler.fast = True
pickler.dump(shared)
