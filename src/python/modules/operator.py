add = lambda a, b: a + b
sub = lambda a, b: a - b
mul = lambda a, b: a * b
truediv = lambda a, b: a / b
floordiv = lambda a, b: a // b
mod = lambda a, b: a % b
pow = lambda a, b: a**b
and_ = lambda a, b: a & b
or_ = lambda a, b: a | b
xor = lambda a, b: a ^ b
neg = lambda a: -a
not_ = lambda a: not a
lt = lambda a, b: a < b
le = lambda a, b: a <= b
eq = lambda a, b: a == b
ne = lambda a, b: a != b
ge = lambda a, b: a >= b
gt = lambda a, b: a > b
contains = lambda a, b: b in a
getitem = lambda a, b: a[b]


class itemgetter:
    _get = staticmethod(getitem)

    def __init__(self, key, *more):
        self._keys = (key, *more)

    def __call__(self, owner):
        found = [self._get(owner, key) for key in self._keys]
        return found[0] if len(found) == 1 else tuple(found)


class attrgetter(itemgetter):
    @staticmethod
    def _get(owner, path):
        for name in path.split("."):
            owner = getattr(owner, name)
        return owner
