# --frames 0
from random import choice, random

from chance import number, point, show
from pygame import Color, Vector2

for _ in range(150):
    vector = Vector2(choice([point(), point(), point(), (0, 0)]))
    other = choice([Vector2(point()), point()])
    name, arguments = choice([
        (choice(["__add__", "__sub__", "__rsub__", "__mul__", "__iadd__", "__isub__", "__eq__"]), [other]),
        (choice(["__mul__", "__truediv__", "__imul__", "__itruediv__", "__floordiv__", "scale_to_length"]), [number()]),
        (choice(["dot", "cross", "distance_to", "distance_squared_to", "angle_to", "reflect"]), [other]),
        (choice(["length", "normalize", "normalize_ip", "as_polar", "__neg__", "__bool__", "__str__"]), []),
        (choice(["rotate", "rotate_ip"]), [choice([number(), 90, -180])]),
        ("lerp", [other, random()]),
        ("move_towards", [other, number()]),
    ])

    def result():
        value = getattr(vector, name)(*arguments)
        return tuple(value) if isinstance(value, Vector2) else value, vector, vector.x, vector[1]

    show(name, result)
show("colours", lambda: (Color("red"), Color(1, 2, 3).g, Color("#01020304") == (1, 2, 3, 4), tuple(Color((4, 5, 6)))))
show("as a place", lambda: (Actor("blob", Vector2(3, 4)).pos, Rect(Vector2(1, 2), Vector2(3.5, 4)).collidepoint(Vector2(2, 3))))
