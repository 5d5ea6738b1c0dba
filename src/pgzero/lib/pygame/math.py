"""pygame.math: Vector2."""

from math import atan2, cos, fmod, pi, sin

import _vector
from _vector import pair as _pair

_EPSILON = 1e-6


def _is_number(value):
    return isinstance(value, (int, float))


def _needed_pair(value, message="Expected a vector."):
    pair = _pair(value)
    if pair is None:
        raise TypeError(message)
    return pair


def _real(value):
    if not _is_number(value):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    return float(value)


def _coordinate(axis):
    """Plain numbers are read and set without coming here."""

    def put(vector, value):
        both = list(_pair(vector))
        both[axis] = _real(value)
        _vector.Vector2(vector, both)

    return property(lambda vector: _pair(vector)[axis], put)


def _turned(x, y, radians):
    radians = fmod(radians, 2 * pi)
    if radians < 0:
        radians += 2 * pi
    if fmod(radians + _EPSILON, pi / 2) < 2 * _EPSILON:
        return ((x, y), (-y, x), (-x, -y), (y, -x))[int((radians + _EPSILON) / (pi / 2)) % 4]
    return cos(radians) * x - sin(radians) * y, sin(radians) * x + cos(radians) * y


def _in_place(operation):
    """Makes the method that changes a vector from the one that gives a new vector."""

    def change(self, *arguments):
        self.x, self.y = operation(self, *arguments)

    return change


def _augmented(operation):
    def change(self, other):
        result = operation(self, other)
        if not isinstance(result, Vector2):
            return result
        self.x, self.y = result.x, result.y
        return self

    return change


class Vector2:
    __hash__ = None
    epsilon = _EPSILON
    __init__ = update = _vector.Vector2
    __add__ = _vector.add
    __sub__ = _vector.subtract
    __rsub__ = _vector.subtract_from
    __mul__ = _vector.multiply
    __truediv__ = _vector.divide
    __eq__ = _vector.equals
    length = _vector.length
    length_squared = _vector.length_squared
    distance_to = _vector.distance_to
    distance_squared_to = _vector.distance_squared_to
    x, y = _coordinate(0), _coordinate(1)

    def __getitem__(self, index):
        if isinstance(index, int) and not -2 <= index < 2:
            raise IndexError("subscript out of range.")
        return [self.x, self.y][index]

    def __setitem__(self, index, value):
        if isinstance(index, int) and not -2 <= index < 2:
            raise IndexError("subscript out of range.")
        both = [self.x, self.y]
        both[index] = value
        self.x, self.y = _real(both[0]), _real(both[1])

    @property
    def xy(self):
        return Vector2(self.x, self.y)

    @xy.setter
    def xy(self, value):
        self.update(value)

    def __len__(self):
        return 2

    def __iter__(self):
        return iter((self.x, self.y))

    def __bool__(self):
        return self.x != 0 or self.y != 0

    def __str__(self):
        return f"[{self.x:g}, {self.y:g}]"

    def __repr__(self):
        return f"<Vector2({self.x:g}, {self.y:g})>"

    def __ne__(self, other):
        return not self == other

    def __floordiv__(self, other):
        if other == 0:
            raise ZeroDivisionError("division by zero")
        if not _is_number(other):
            return NotImplemented
        return Vector2(self.x * (1.0 / other) // 1, self.y * (1.0 / other) // 1)

    def __neg__(self):
        return Vector2(-self.x, -self.y)

    def __round__(self, digits=0):
        return Vector2(round(self.x, digits), round(self.y, digits))

    def copy(self):
        return Vector2(self.x, self.y)

    def dot(self, other):
        x, y = _needed_pair(other, "Cannot perform dot product with this type.")
        return 0.0 + self.x * x + self.y * y

    def cross(self, other):
        x, y = _needed_pair(other, "cannot calculate cross Product")
        return self.x * y - self.y * x

    def normalize(self):
        length = self.length()
        if length == 0:
            raise ValueError("Can't normalize Vector of length Zero")
        return Vector2(self.x / length, self.y / length)

    def is_normalized(self):
        return abs(self.length_squared() - 1) < _EPSILON

    def scale_to_length(self, length):
        if self.length() < _EPSILON:
            raise ValueError("Cannot scale a vector with zero length")
        self.x, self.y = self * (length / self.length())

    def clamp_magnitude(self, *limits):
        least, most = limits if len(limits) == 2 else (0, limits[0])
        length = self.length()
        if length == 0:
            raise ValueError("Cannot clamp a vector with zero length")
        return self * (min(max(length, least), most) / length)

    def rotate_rad(self, radians):
        return Vector2(_turned(self.x, self.y, radians))

    def rotate(self, degrees):
        return self.rotate_rad(degrees * pi / 180.0)

    def angle_to(self, other):
        x, y = _needed_pair(other, "expected a vector as argument.")
        return (atan2(y, x) - atan2(self.y, self.x)) * 180.0 / pi

    def as_polar(self):
        return self.length(), atan2(self.y, self.x) * 180.0 / pi

    def from_polar(self, polar):
        length, degrees = polar
        self.x = length * cos(degrees * pi / 180.0)
        self.y = length * sin(degrees * pi / 180.0)

    def lerp(self, other, part):
        if not 0 <= part <= 1:
            raise ValueError("Argument 2 must be in range [0, 1]")
        return self * (1 - part) + Vector2(other) * part

    def reflect(self, normal):
        normal = Vector2(normal)
        if normal.length_squared() < _EPSILON:
            raise ValueError("Normal must not be of length zero.")
        normal = normal.normalize()
        return self - normal * 2 * self.dot(normal)

    def move_towards(self, target, distance):
        gap = Vector2(target) - self
        if gap.length() <= distance or not gap:
            return Vector2(target)
        return self + gap * (distance / gap.length())

    __radd__ = __add__
    __rmul__ = __mul__
    __pos__ = __copy__ = copy
    __iadd__ = _augmented(__add__)
    __isub__ = _augmented(__sub__)
    __imul__ = _augmented(__mul__)
    __itruediv__ = _augmented(__truediv__)
    __ifloordiv__ = _augmented(__floordiv__)
    magnitude = length
    magnitude_squared = length_squared
    normalize_ip = _in_place(normalize)
    rotate_ip = _in_place(rotate)
    rotate_rad_ip = _in_place(rotate_rad)
    reflect_ip = _in_place(reflect)
    move_towards_ip = _in_place(move_towards)
    clamp_magnitude_ip = _in_place(clamp_magnitude)
