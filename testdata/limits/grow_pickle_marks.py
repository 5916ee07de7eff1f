# expect: memory|MemoryError
# Loads a pickle that never ends and only grows the stack.
import pickle


class Endless:
    def read(self, size):
        return b"(N" * 4096

    readline = read


pickle.load(Endless())
