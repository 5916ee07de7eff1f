# expect: memory|MemoryError
# Loads tuples nested eight million deep.
import pickle

pickle.loads(b")" + b"\x85" * 8_000_000 + b".")
