"""Pseudo-random numbers. A seed gives the sequence that it gives on CPython."""

import math
from _random import Random as _Twister
from _random import _entropy, _index, _sha512  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, MutableSequence, Sequence
    from typing import Any

_STATE_VERSION = 3


def _running_totals(weights: Iterable[Any]) -> list[Any]:
    totals = list(weights)
    for i in range(1, len(totals)):
        totals[i] = totals[i - 1] + totals[i]
    return totals


def _first_above(totals: Sequence[Any], mark: Any) -> int:
    """Find the first total above mark, or else the last."""
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) // 2
        if mark < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low


def _legacy_hash(text: str) -> int:
    """Hash a seed as version 1 does."""
    value = ord(text[0]) << 7 if text else 0
    for char in text:
        value = (value * 1000003 ^ ord(char)) % 2**64
    return value ^ len(text)


def _below_by_bits(self: Any, limit: int) -> int:
    while True:
        drawn: int = self.getrandbits(limit.bit_length())
        if drawn < limit:
            return drawn


def _below_by_floats(self: Any, limit: int) -> int:
    span = 1 << 53
    if limit >= span:
        return math.floor(self.random() * limit)
    fair = (span - span % limit) / span
    while True:
        drawn: float = self.random()
        if drawn < fair:
            return math.floor(drawn * span) % limit


class Random(_Twister):
    """A generator with its own state. A subclass may replace random() or getrandbits()."""

    VERSION = _STATE_VERSION
    _randbelow: Any

    def __init__(self, x: Any = None) -> None:
        self.gauss_next: float | None = None
        self.seed(x)

    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # Integers must come from whichever source the nearest class supplies.
        sources = {"_randbelow": None, "getrandbits": _below_by_bits, "random": _below_by_floats}
        source = next(sources[name] for base in cls.__mro__ for name in sources if name in base.__dict__)
        if source:
            cls._randbelow = source

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Start afresh from None, an int, a float, a str or bytes."""
        if not (a is None or isinstance(a, (int, float, str, bytes, bytearray))):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        if version == 1 and isinstance(a, (str, bytes)):
            a = _legacy_hash(a if isinstance(a, str) else a.decode("latin-1"))
        elif isinstance(a, (str, bytes, bytearray)):
            data = a.encode() if isinstance(a, str) else bytes(a)
            a = int.from_bytes(data + _sha512(data))
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> Any:
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: Any) -> None:
        if state[0] != _STATE_VERSION:
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        _, words, self.gauss_next = state
        super().setstate(words)

    def __getstate__(self) -> Any:
        return self.getstate()

    def __setstate__(self, state: Any) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def randbytes(self, n: int) -> bytes:
        return bytes(self.getrandbits(8 * n).to_bytes(n, "little"))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> Any:
        """Pick from range(start, stop, step)."""
        start = _index(start)
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if start <= 0:
                raise ValueError("empty range for randrange()")
            return self._randbelow(start)
        stop, step = _index(stop), _index(step)
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // step)
        if count <= 0:
            raise ValueError(f"empty range in randrange{(start, stop) if step == 1 else (start, stop, step)}")
        return start + step * self._randbelow(count)

    def randint(self, a: int, b: int) -> Any:
        """Pick from a to b, both included."""
        a, b = _index(a), _index(b)
        if a > b:
            raise ValueError(f"empty range in randint({a}, {b})")
        return a + self._randbelow(b - a + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        size = len(seq)
        if size == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._randbelow(size)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        below = self._randbelow
        for last in range(len(x) - 1, 0, -1):
            other = below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        """Pick k elements at different positions; counts repeats each element."""
        if not isinstance(population, (list, tuple, range, str)):
            from collections import abc

            if not isinstance(population, abc.Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is None:
            return [population[i] for i in self._positions(len(population), k)]
        totals = _running_totals(counts)
        if len(totals) != len(population):
            raise ValueError("The number of counts does not match the population")
        size = totals[-1] if totals else 0
        if not isinstance(size, int):
            raise TypeError("Counts must be integers")
        if size < 0:
            raise ValueError("Counts must be non-negative")
        return [population[_first_above(totals, i)] for i in self._positions(size, k)]

    def _positions(self, size: int, k: int) -> list[int]:
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        k = _index(k)
        # The point at which the method changes is part of the sequence that a seed promises.
        if size > 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            seen: dict[int, None] = {}
            while len(seen) < k:
                seen[self._randbelow(size)] = None
            return list(seen)
        urn = list(range(size))
        picked = []
        for left in range(size, size - k, -1):
            i = self._randbelow(left)
            picked.append(urn[i])
            urn[i] = urn[left - 1]
        return picked

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        """Pick k elements with replacement."""
        draw = self.random
        size = len(population)
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            if isinstance(weights, int):
                raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
            cum_weights = _running_totals(weights)
        if cum_weights is None:
            return [population[int(draw() * size)] for _ in range(k)]
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        total = cum_weights[-1] + 0.0
        if total <= 0:
            raise ValueError("Total of weights must be greater than zero")
        if not math.isfinite(total):
            raise ValueError("Total of weights must be finite")
        return [population[_first_above(cum_weights, draw() * total)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> Any:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        u = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if u > peak:
            return high + (low - high) * math.sqrt((1.0 - u) * (1.0 - peak))
        return low + (high - low) * math.sqrt(u * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Draw from a normal distribution, two at a time by the Box-Muller transform."""
        spare, self.gauss_next = self.gauss_next, None
        if spare is not None:
            return mu + spare * sigma
        turn = self.random() * math.tau
        radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
        self.gauss_next = math.sin(turn) * radius
        return mu + math.cos(turn) * radius * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> Any:
        """Draw from a normal distribution by Kinderman and Monahan's ratio of uniforms."""
        while True:
            v = 1.7155277699214135 * (self.random() - 0.5)  # sqrt(8/e)
            u = 1.0 - self.random()
            ratio = v / u
            if ratio * ratio <= -4.0 * math.log(u):
                return mu + ratio * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> Any:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> Any:
        return alpha * (-math.log(1.0 - self.random())) ** (1.0 / beta)

    def vonmisesvariate(self, mu: float, kappa: float) -> Any:
        """Draw an angle by Best and Fisher's method."""
        if kappa <= 1e-6:
            return math.tau * self.random()
        half = 0.5 / kappa
        shape = half + math.sqrt(1.0 + half * half)
        accepted = False
        while not accepted:
            cosine = math.cos(math.pi * self.random())
            ratio = cosine / (shape + cosine)
            accepted = self.random() <= max(1.0 - ratio * ratio, (1.0 - ratio) * math.exp(ratio))
        inverse = 1.0 / shape
        offset = math.acos((inverse + cosine) / (1.0 + inverse * cosine))
        return (mu + offset if self.random() > 0.5 else mu - offset) % math.tau

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0 or beta <= 0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1:
            return -math.log(1.0 - self.random()) * beta
        return (_gamma_cheng if alpha > 1 else _gamma_ahrens)(self.random, alpha) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        share = self.gammavariate(alpha, 1.0)
        return share and share / (share + self.gammavariate(beta, 1.0))

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        """Count the successes in n trials of probability p."""
        if n < 0:
            raise ValueError("n must be non-negative")
        if p < 0 or p > 1:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        if p in (0, 1):
            return n if p else 0
        if n == 1:
            return int(self.random() < p)
        if p > 0.5:
            return n - self.binomialvariate(n, 1.0 - p)
        return (_binomial_by_gaps if n * p < 10 else _binomial_hormann)(self.random, n, p)


def _gamma_cheng(draw: Callable[[], float], shape: float) -> float:
    """Cheng's algorithm GB (1977), for a shape above 1."""
    spread = math.sqrt(2.0 * shape - 1.0)
    while True:
        u = draw()
        if 1e-7 < u < 0.9999999:
            step = math.log(u / (1.0 - u)) / spread
            value = shape * math.exp(step)
            bound = shape - math.log(4.0) + (shape + spread) * step - value
            if bound >= math.log(u * u * (1.0 - draw())):
                return value


def _gamma_ahrens(draw: Callable[[], float], shape: float) -> float:
    """Ahrens and Dieter's algorithm GS (1974), for a shape below 1."""
    area = (math.e + shape) / math.e
    while True:
        point = area * draw()
        if point <= 1.0:
            value: float = point ** (1.0 / shape)
            chance = math.exp(-value)
        else:
            value = -math.log((area - point) / shape)
            chance = value ** (shape - 1.0)
        if draw() <= chance:
            return value


def _binomial_by_gaps(draw: Callable[[], float], trials: int, p: float) -> int:
    """Devroye's method: skip from one success to the next by geometric gaps."""
    log_failure = math.log2(1.0 - p)
    successes = 0
    while log_failure:
        if u := draw():
            trials -= math.floor(math.log2(u) / log_failure) + 1
            if trials < 0:
                break
            successes += 1
    return successes


def _binomial_hormann(draw: Callable[[], float], trials: int, p: float) -> int:
    """Hörmann's transformed rejection with squeeze (1993), in the letters of the paper."""
    deviation = math.sqrt(trials * p * (1.0 - p))
    b = 1.15 + 2.53 * deviation
    a = -0.0873 + 0.0248 * b + 0.01 * p
    mode = math.floor((trials + 1) * p)

    def log_weight(k: int) -> float:
        return (k - mode) * math.log(p / (1.0 - p)) - math.lgamma(k + 1) - math.lgamma(trials - k + 1)

    while True:
        u = draw() - 0.5
        edge = 0.5 - abs(u)
        k = math.floor((2.0 * a / edge + b) * u + (trials * p + 0.5)) if edge else -1
        if not 0 <= k <= trials:
            continue
        v = draw()
        if edge >= 0.07 and v <= 0.92 - 4.2 / b:
            return k
        if v * (2.83 + 5.1 / b) * deviation / (a / (edge * edge) + b) <= math.exp(log_weight(k) - log_weight(mode)):
            return k


class SystemRandom(Random):
    """A generator with no state of its own, which draws on the randomness that the host supplies."""

    def randbytes(self, n: int) -> bytes:
        return bytes(_entropy(n))

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(self.randbytes((k + 7) // 8)) >> -k % 8

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def seed(self, *args: Any, **kwargs: Any) -> None:
        """Do nothing."""

    def getstate(self, state: Any = None) -> Any:
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_inst = Random()
betavariate = _inst.betavariate
binomialvariate = _inst.binomialvariate
choice = _inst.choice
choices = _inst.choices
expovariate = _inst.expovariate
gammavariate = _inst.gammavariate
gauss = _inst.gauss
getrandbits = _inst.getrandbits
getstate = _inst.getstate
lognormvariate = _inst.lognormvariate
normalvariate = _inst.normalvariate
paretovariate = _inst.paretovariate
randbytes = _inst.randbytes
randint = _inst.randint
random = _inst.random
randrange = _inst.randrange
sample = _inst.sample
seed = _inst.seed
setstate = _inst.setstate
shuffle = _inst.shuffle
triangular = _inst.triangular
uniform = _inst.uniform
vonmisesvariate = _inst.vonmisesvariate
weibullvariate = _inst.weibullvariate

__all__ = ["Random", "SystemRandom", *(name for name in dir(Random) if name in globals() and name[0] != "_")]
