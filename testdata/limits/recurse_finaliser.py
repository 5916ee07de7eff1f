# expect: ok|timeout
# Each finaliser drops another object, without end.
class Hydra:
    def __del__(self): Hydra()
Hydra()
