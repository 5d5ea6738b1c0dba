class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"Vector({self.x}, {self.y})"

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __neg__(self):
        return -1 * self

    def __abs__(self):
        return (self.x**2 + self.y**2) ** 0.5

    def __eq__(self, other):
        return tuple(self) == tuple(other)

    def __lt__(self, other):
        return abs(self) < abs(other)

    def __hash__(self):
        return hash((self.x, self.y))

    def __getitem__(self, index):
        return (self.x, self.y)[index]

    def __len__(self):
        return 2

    def __call__(self):
        return "called"

    def __format__(self, spec):
        return f"<{self.x:{spec}}>"


v = Vector(3, 4)
v += v
print(v, [-v], abs(v), v != Vector(6, 8), v > -0.5 * v, 8 in v, len(v), v(), f"{v:03}")
print(sorted([v, Vector(0, 1)]), {v: 1}[Vector(6, 8)], list(reversed(v)), sum([v], v))


class Stack(list):
    def top(self):
        return self[-1]


stack = Stack([1])
stack.append(2)
print(stack, stack.top(), stack == [1, 2], isinstance(stack, list))
v + 1
