import math as _native

from _platlab import index as _index

pi = 3.141592653589793
tau = 2 * pi
e = 2.718281828459045
inf = float("inf")
nan = float("nan")


def dist(p, q, /):
    p, q = tuple(p), tuple(q)
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    return _native.hypot(*[_real(a) - _real(b) for a, b in zip(p, q)])


def _real(number):
    return _native.copysign(number, number)


def isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0):
    gap = abs(_real(a) - _real(b))
    return a == b or (gap < inf and gap <= max(rel_tol * abs(a), rel_tol * abs(b), abs_tol))


def modf(x, /):
    fraction = _native.fmod(x, 1) if abs(x) != inf else _native.copysign(0, x)
    return fraction, _native.copysign(x - fraction, x)


def prod(iterable, /, *, start=1):
    for factor in iterable:
        start = start * factor
    return start


def gcd(*integers):
    divisor = 0
    for number in integers:
        number = _index(number)
        while number:
            divisor, number = number, divisor % number
    return abs(divisor)


def lcm(*integers):
    multiple = 1
    for number in integers:
        multiple = abs(multiple * _index(number)) // (gcd(multiple, number) or 1)
    return multiple


def isqrt(n, /):
    if _index(n) < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = 1 << (n.bit_length() + 1) // 2
    while root * root > n:
        root = (root + n // root) // 2
    return root


def factorial(n, /):
    if _index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def perm(n, k=None, /):
    k = n if k is None else k
    for name, number in (("n", n), ("k", k)):
        if _index(number) < 0:
            raise ValueError(f"{name} must be a non-negative integer")
    return prod(range(n - k + 1, n + 1))


def comb(n, k, /):
    return perm(n, k) // factorial(k)
