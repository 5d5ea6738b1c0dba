# --frames 1
from random import choice, randint, uniform

from chance import number, point, show
from pgzhelper import *

WIDTH = 160
HEIGHT = 120


def part():
    return randint(0, 5), randint(0, 5), randint(1, 7), randint(1, 7)


def sprite():
    return Actor(choice(["blob", "sheet"]), **choice([{}, {"pos": point()}, {"subrect": part()}, {"midbottom": point(), "subrect": part()}]))


def setting():
    return choice([
        ("scale", choice([1, 2, 0.22, uniform(0.3, 3)])),
        (choice(["flip_x", "flip_y"]), choice([True, False])),
        ("angle", choice([0, 90, number()])),
        ("image", choice(["blob", "block", "sheet"])),
        ("images", ["sheet", "blob", "block"]),
        ("subrect", choice([None, part()])),
        (choice(["pos", "midbottom", "topleft"]), point()),
        ("direction", number()),
    ])


def action(near):
    return choice([
        ("next_image", []),
        ("sel_image", [randint(0, 3)]),
        ("load_images", ["sheet", 3, 2]),
        (choice(["move_forward", "move_back", "move_left", "move_right", "move_in_direction"]), [number()]),
        ("move_towards", [choice([near, point(), number()]), number()]),
        (choice(["point_towards", "distance_to", "direction_to", "collide_pixel"]), [near]),
        ("collide_pixel", [near]),
        (choice(["collidepoint_pixel", "obb_collidepoint"]), near.pos),
    ])


sprites = [sprite() for _ in range(24)]
for each in sprites:
    for _ in range(6):
        name, value = setting()
        setattr(each, name, value)
        print(name, tuple(each), each.pos, each.image)
        name, arguments = action(Actor("blob", (each.x + randint(-12, 12), each.y + randint(-12, 12))))
        show(name, lambda: getattr(each, name)(*arguments))
    each.pos = randint(0, WIDTH), randint(0, HEIGHT)


def draw():
    screen.fill("gray40")
    for each in sprites:
        each.draw()
