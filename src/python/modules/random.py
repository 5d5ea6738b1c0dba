"""Each method draws from the generator exactly as CPython does, so a seed gives the same game."""

import math as _math

import _twister


def _whole(number, complaint):
    if isinstance(number, int):
        return number
    if int(number) != number:
        raise ValueError(f"non-integer {complaint} for randrange()")
    return int(number)


class Random:
    random = _twister.random
    getrandbits = _twister.getrandbits
    _below = _twister.below
    _start = _twister.start
    _copy_from = _twister.copy_from

    def __init__(self, x=None):
        self.seed(x)

    def seed(self, a=None, version=2):
        if a is None:
            # A run must repeat, so "any seed" is the next one after the last that was given.
            _shared._last_seed += 1_000_003
            a = _shared._last_seed
        elif isinstance(a, str):
            _unsupported("random.seed with text")
        elif isinstance(a, float):
            a = hash(a) % 2**64
        elif not isinstance(a, int):
            raise TypeError("The only supported seed types are: None,\nint, float, str, bytes, and bytearray.")
        self._start(a)
        self._last_seed = a
        self._spare_normal = None

    def getstate(self):
        state = Random(0)
        state.setstate(self)
        return state

    def setstate(self, state):
        self._copy_from(state)
        self._spare_normal = state._spare_normal

    def randint(self, a, b):
        if type(a) is int and type(b) is int and a <= b:
            return a + self._below(b - a + 1)
        return self.randrange(a, b + 1)

    def randrange(self, start, stop=None, step=1):
        start = _whole(start, "arg 1")
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if start <= 0:
                raise ValueError("empty range for randrange()")
            return self._below(start)
        stop = _whole(stop, "stop")
        step = _whole(step, "step")
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // step)
        if count <= 0:
            detail = f" ({start}, {stop}, {count})" if step == 1 else ""
            raise ValueError(f"empty range for randrange(){detail}")
        return start + step * self._below(count)

    def choice(self, seq):
        count = len(seq)
        if count == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(count)]

    def shuffle(self, x):
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population, k, *, counts=None):
        if not isinstance(population, (list, tuple, str, range)) and type(population).__name__ != "deque":
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            _unsupported("random.sample with counts")
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        chosen = [None] * k
        small = 21 if k <= 5 else 21 + 4 ** _math.ceil(_math.log(k * 3, 4))
        if size <= small:
            left = list(population)
            for turn in range(k):
                place = self._below(len(left))
                chosen[turn] = left[place]
                left[place] = left[-1]
                left.pop()
            return chosen
        taken = {}
        while len(taken) < k:
            place = self._below(size)
            taken[place] = population[place]
        return list(taken.values())

    def choices(self, population, weights=None, *, cum_weights=None, k=1):
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
        if cum_weights is None:
            total = 0
            cum_weights = [total := total + weight for weight in weights]
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        if cum_weights[-1] <= 0:
            raise ValueError("Total of weights must be greater than zero")
        return [population[self._weighted_place(cum_weights)] for _ in range(k)]

    def _weighted_place(self, totals):
        point = self.random() * totals[-1]
        place = 0
        while place < len(totals) - 1 and totals[place] <= point:
            place += 1
        return place

    def uniform(self, a, b):
        return a + (b - a) * self.random()

    def triangular(self, low=0.0, high=1.0, mode=None):
        point = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if point > peak:
            return high + (low - high) * _math.sqrt((1 - point) * (1 - peak))
        return low + (high - low) * _math.sqrt(point * peak)

    def gauss(self, mu=0.0, sigma=1.0):
        # Box and Muller's method makes two at a time.
        normal, self._spare_normal = self._spare_normal, None
        if normal is None:
            angle = self.random() * _math.tau
            radius = _math.sqrt(-2 * _math.log(1 - self.random()))
            normal = _math.cos(angle) * radius
            self._spare_normal = _math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu=0.0, sigma=1.0):
        # Kinderman and Monahan's ratio of uniforms.
        width = 4 * _math.exp(-0.5) / _math.sqrt(2)
        while True:
            across = self.random() - 0.5
            up = 1 - self.random()
            normal = width * across / up
            if normal * normal / 4 <= -_math.log(up):
                return mu + normal * sigma

    def expovariate(self, lambd):
        return -_math.log(1 - self.random()) / lambd


_shared = Random(0)
seed = _shared.seed
getstate = _shared.getstate
setstate = _shared.setstate
random = _shared.random
getrandbits = _shared.getrandbits
randint = _shared.randint
randrange = _shared.randrange
choice = _shared.choice
choices = _shared.choices
shuffle = _shared.shuffle
sample = _shared.sample
uniform = _shared.uniform
triangular = _shared.triangular
gauss = _shared.gauss
normalvariate = _shared.normalvariate
expovariate = _shared.expovariate
