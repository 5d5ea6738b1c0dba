# --frames 0
from random import choice, randint

from chance import four, number, point, show

NUMBERS = "x y left top right bottom centerx centery width height".split()
PAIRS = "topleft topright bottomleft bottomright midtop midleft midbottom midright center size".split()
IMAGES = ["blob", "block", "sheet.png"]


def anchor():
    return choice(["left", "center", "right", number()]), choice(["top", "middle", "bottom", number()])


def actor():
    return Actor(choice(IMAGES), **choice([{}, {"pos": point()}, {choice(PAIRS[:-1]): point()}]), anchor=choice([None, anchor()]))


def other():
    return choice([[Rect(four())], [ZRect(four())], [four()], four(), [point(), point()], [actor()], [actor()._rect]])


def change(box):
    name = choice(NUMBERS + PAIRS + (["pos", "angle", "image", "anchor"] * 3 if isinstance(box, Actor) else ["w", "h"]))
    special = {"image": choice(IMAGES), "anchor": anchor(), "angle": choice([number(), 90 * randint(-5, 5)])}
    setattr(box, name, special.get(name, point() if name in PAIRS + ["pos"] else number()))
    return name


def call(box):
    name, arguments = choice([
        (choice(["move", "move_ip", "inflate", "inflate_ip"]), point()),
        (choice(["clamp", "clamp_ip", "clip", "union", "union_ip", "contains", "colliderect", "colliderect"]), other()),
        ("fit", [(number(), number(), randint(1, 90), randint(1, 90))]),
        ("collidepoint", choice([point(), [point()]])),
        (choice(["collidelist", "collidelistall", "unionall"]), [[four() for _ in range(4)]]),
        (choice(["copy", "normalize"]), []),
        (choice(["angle_to", "distance_to"]), [choice([actor(), point()])]),
    ])
    if name == "fit" and 0 in box.size:
        return
    try:
        print(name, getattr(box, name)(*arguments))
    except (TypeError, AttributeError, ZeroDivisionError) as error:
        print(name, type(error).__name__)


for _ in range(36):
    box = choice([actor, actor, lambda: Rect(four()), lambda: ZRect(point(), point())])()
    for _ in range(8):
        print(change(box), tuple(box), box.x, box.y, getattr(box, choice(NUMBERS + PAIRS)))
        call(box)
    if not isinstance(box, Actor):
        show("as a value", lambda: (box, bool(box), len(box), box[2], box == tuple(box), box < four(), box != box.copy()))
