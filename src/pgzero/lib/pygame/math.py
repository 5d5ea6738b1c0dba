"""pygame.math: Vector2."""

from math import atan2, cos, fmod, pi, sin, sqrt

_EPSILON = 1e-6


def _is_number(value):
    return isinstance(value, (int, float))


def _pair(value):
    """The two numbers of anything that pygame takes for a vector, or None."""
    if isinstance(value, Vector2):
        return value._x, value._y
    if isinstance(value, (tuple, list)) and len(value) == 2 and _is_number(value[0]) and _is_number(value[1]):
        return value
    return None


def _needed_pair(value, message="Expected a vector."):
    pair = _pair(value)
    if pair is None:
        raise TypeError(message)
    return pair


def _real(value):
    if not _is_number(value):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    return float(value)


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
        self._x, self._y = operation(self, *arguments)

    return change


def _augmented(operation):
    def change(self, other):
        result = operation(self, other)
        if not isinstance(result, Vector2):
            return result
        self._x, self._y = result._x, result._y
        return self

    return change


class Vector2:
    __hash__ = None
    epsilon = _EPSILON

    def __init__(self, x=0.0, y=None):
        if y is None:
            x, y = _pair(x) or (x, x)
        if not (_is_number(x) and _is_number(y)):
            raise ValueError("Vector2 must be initialized with 2 real numbers or a sequence of 2 real numbers")
        self._x = float(x)
        self._y = float(y)

    def update(self, x=0.0, y=None):
        Vector2.__init__(self, x, y)

    def __getitem__(self, index):
        if isinstance(index, int) and not -2 <= index < 2:
            raise IndexError("subscript out of range.")
        return [self._x, self._y][index]

    def __setitem__(self, index, value):
        if isinstance(index, int) and not -2 <= index < 2:
            raise IndexError("subscript out of range.")
        both = [self._x, self._y]
        both[index] = value
        self._x, self._y = _real(both[0]), _real(both[1])

    @property
    def x(self):
        return self._x

    @x.setter
    def x(self, value):
        self._x = _real(value)

    @property
    def y(self):
        return self._y

    @y.setter
    def y(self, value):
        self._y = _real(value)

    @property
    def xy(self):
        return Vector2(self._x, self._y)

    @xy.setter
    def xy(self, value):
        self.update(value)

    def __len__(self):
        return 2

    def __iter__(self):
        return iter((self._x, self._y))

    def __bool__(self):
        return self._x != 0 or self._y != 0

    def __str__(self):
        return f"[{self._x:g}, {self._y:g}]"

    def __repr__(self):
        return f"<Vector2({self._x:g}, {self._y:g})>"

    def __eq__(self, other):
        pair = _pair(other)
        return pair is not None and abs(self._x - pair[0]) < _EPSILON and abs(self._y - pair[1]) < _EPSILON

    def __ne__(self, other):
        return not self == other

    def __add__(self, other):
        pair = _pair(other)
        return NotImplemented if pair is None else Vector2(self._x + pair[0], self._y + pair[1])

    def __sub__(self, other):
        pair = _pair(other)
        return NotImplemented if pair is None else Vector2(self._x - pair[0], self._y - pair[1])

    def __rsub__(self, other):
        pair = _pair(other)
        return NotImplemented if pair is None else Vector2(pair[0] - self._x, pair[1] - self._y)

    def __mul__(self, other):
        if _is_number(other):
            return Vector2(self._x * other, self._y * other)
        return NotImplemented if _pair(other) is None else self.dot(other)

    def __truediv__(self, other):
        if other == 0:
            raise ZeroDivisionError("division by zero")
        return self * (1.0 / other) if _is_number(other) else NotImplemented

    def __floordiv__(self, other):
        if other == 0:
            raise ZeroDivisionError("division by zero")
        if not _is_number(other):
            return NotImplemented
        return Vector2(self._x * (1.0 / other) // 1, self._y * (1.0 / other) // 1)

    def __neg__(self):
        return Vector2(-self._x, -self._y)

    def __round__(self, digits=0):
        return Vector2(round(self._x, digits), round(self._y, digits))

    def copy(self):
        return Vector2(self._x, self._y)

    def dot(self, other):
        x, y = _needed_pair(other, "Cannot perform dot product with this type.")
        return 0.0 + self._x * x + self._y * y

    def cross(self, other):
        x, y = _needed_pair(other, "cannot calculate cross Product")
        return self._x * y - self._y * x

    def length_squared(self):
        return self._x * self._x + self._y * self._y

    def length(self):
        return sqrt(self._x * self._x + self._y * self._y)

    def distance_squared_to(self, other):
        return (self - _needed_pair(other)).length_squared()

    def distance_to(self, other):
        return sqrt(self.distance_squared_to(other))

    def normalize(self):
        length = self.length()
        if length == 0:
            raise ValueError("Can't normalize Vector of length Zero")
        return Vector2(self._x / length, self._y / length)

    def is_normalized(self):
        return abs(self.length_squared() - 1) < _EPSILON

    def scale_to_length(self, length):
        if self.length() < _EPSILON:
            raise ValueError("Cannot scale a vector with zero length")
        self._x, self._y = self * (length / self.length())

    def clamp_magnitude(self, *limits):
        least, most = limits if len(limits) == 2 else (0, limits[0])
        length = self.length()
        if length == 0:
            raise ValueError("Cannot clamp a vector with zero length")
        return self * (min(max(length, least), most) / length)

    def rotate_rad(self, radians):
        return Vector2(_turned(self._x, self._y, radians))

    def rotate(self, degrees):
        return self.rotate_rad(degrees * pi / 180.0)

    def angle_to(self, other):
        x, y = _needed_pair(other, "expected a vector as argument.")
        return (atan2(y, x) - atan2(self._y, self._x)) * 180.0 / pi

    def as_polar(self):
        return self.length(), atan2(self._y, self._x) * 180.0 / pi

    def from_polar(self, polar):
        length, degrees = polar
        self._x = length * cos(degrees * pi / 180.0)
        self._y = length * sin(degrees * pi / 180.0)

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
